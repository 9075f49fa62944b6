package dev.outboxee.jpa.internal.capture;

import static java.util.Objects.requireNonNull;

import dev.outboxee.Cutover;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxException;
import dev.outboxee.Seeder;
import dev.outboxee.spi.ModeRule;
import dev.outboxee.spi.Tracing;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Observes every CDI event and stores those marked {@link Outbox}. It observes {@code Object} because bean discovery does
 * not see records and plain classes, so their types cannot be listed at start-up.
 */
@ApplicationScoped
public class Capture {
    private static final Logger LOG = System.getLogger("dev.outboxee");

    @Inject
    Storage storage;

    @Resource
    TransactionSynchronizationRegistry transactions;

    void store(@Observes(during = TransactionPhase.IN_PROGRESS) Object event) {
        if (!EventType.isMarked(event.getClass())) {
            return;
        }
        int status = transactions.getTransactionStatus();
        if (status == Status.STATUS_MARKED_ROLLBACK) {
            return;
        }
        if (status != Status.STATUS_ACTIVE) {
            throw refuse(
                    event,
                    "was fired with no active JTA transaction, and is not stored; fire it from a @Transactional"
                            + " or EJB method, or from a REQUIRES_NEW one if this is an after-completion observer");
        }
        orRollBack(() -> {
            ModeRule.Mode mode = mode(event);
            if (mode != ModeRule.Mode.OFF) {
                write(event, mode == ModeRule.Mode.SHADOW);
            }
        });
    }

    /** Answers {@link Cutover#inline}. */
    boolean inline(Object event, @Nullable String summary) {
        int status = transactions.getTransactionStatus();
        if (status != Status.STATUS_ACTIVE && status != Status.STATUS_MARKED_ROLLBACK) {
            throw refuse(
                    event,
                    "was given to Cutover with no active JTA transaction; ask in the one that fires it, and keep the answer");
        }
        ModeRule.Mode mode = mode(event);
        if (mode == ModeRule.Mode.SHADOW && status == Status.STATUS_ACTIVE) {
            Storage.Parts parts = storage.parts();
            Encoder.Encoded encoded = parts.encoder().encode(event, parts.store(), true, Instant.now());
            orRollBack(() -> inTransaction(event, events -> events.called(encoded, summary)));
        }
        return mode != ModeRule.Mode.ON;
    }

    /** Stores an event for the {@link Seeder}, past the application's own observers. */
    void seed(Object event) {
        EventType type = storage.parts().encoder().type(event);
        if (type.deduplicationKey(event) == null) {
            throw type.refusal(
                    "has no @Outbox.DeduplicationKey, which keeps a seed from repeating a live event; give it one");
        }
        if (mode(event) != ModeRule.Mode.ON) {
            throw type.refusal(
                    "is not in the mode on, so seeding it would deliver nothing; finish the cutover, and run the seed again");
        }
        write(event, false);
    }

    private ModeRule.Mode mode(Object event) {
        if (storage.entities() == null) {
            open(event);
        }
        Storage.Parts parts = storage.parts();
        if (transactions.getResource(parts.modes()) instanceof Modes.Pinned known) {
            return known.of(parts.encoder(), event);
        }
        Modes.Pinned pinned = parts.modes().pin();
        transactions.putResource(parts.modes(), pinned);
        return pinned.of(parts.encoder(), event);
    }

    private void open(Object event) {
        try {
            storage.open();
        } catch (RuntimeException e) {
            throw unstored(event, e);
        }
    }

    private void orRollBack(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            // An observer's exception does not do this, and a caller that caught it would commit without its event.
            if (transactions.getTransactionStatus() == Status.STATUS_ACTIVE) {
                transactions.setRollbackOnly();
            }
            throw e;
        }
    }

    void refuseAsync(@ObservesAsync Object event) {
        if (EventType.isMarked(event.getClass())) {
            throw refuse(
                    event,
                    "was fired with fireAsync, which leaves the caller's transaction, and is not stored; use fire");
        }
    }

    private void write(Object event, boolean shadow) {
        Storage.Parts parts = storage.parts();
        Encoder.Encoded encoded = parts.encoder().encode(event, parts.store(), shadow, Instant.now());
        Tracing.Span span =
                parts.tracing().write(encoded.fired().topic(), encoded.fired().id());
        encoded.entity().trace(span.context());
        try {
            inTransaction(event, events -> events.add(encoded));
        } catch (OutboxException e) {
            span.end("database");
            throw e;
        }
        span.end(null);
    }

    private interface Write {
        void to(TransactionEvents events) throws SQLException;
    }

    private void inTransaction(Object event, Write write) {
        try {
            write.to(TransactionEvents.of(transactions, storage.parts(), requireNonNull(storage.entities())));
        } catch (SQLException | RuntimeException e) {
            throw unstored(event, e);
        }
    }

    private OutboxException unstored(Object event, Exception cause) {
        return new OutboxException(
                EventType.subject(event.getClass()) + " could not be stored through "
                        + storage.parts().dataSourceName()
                        + "; see the cause. If the transaction already uses another data source, or"
                        + " this one through a resource reference with its own isolation level or credentials, set"
                        + " outbox.datasource to that name",
                cause);
    }

    /** Also logged, because the callers on these paths often never see the exception. */
    private static OutboxException refuse(Object event, String complaint) {
        String message = EventType.subject(event.getClass()) + " " + complaint;
        LOG.log(Level.ERROR, message);
        return new OutboxException(message);
    }
}
