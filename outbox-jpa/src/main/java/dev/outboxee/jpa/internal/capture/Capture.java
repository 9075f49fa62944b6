package dev.outboxee.jpa.internal.capture;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxException;
import dev.outboxee.spi.Tracing;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;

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
        try {
            write(event);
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

    private void write(Object event) {
        Storage.Parts parts = storage.parts();
        Encoder.Encoded encoded = parts.encoder().encode(event, parts.store());
        Tracing.Span span =
                parts.tracing().write(encoded.fired().topic(), encoded.fired().id());
        encoded.entity().trace(span.context());
        try {
            EntityManagerFactory entities = storage.entities();
            TransactionEvents.of(transactions, parts, entities == null ? storage.open() : entities)
                    .add(encoded);
            span.end(null);
        } catch (SQLException | RuntimeException e) {
            span.end("database");
            throw new OutboxException(
                    EventType.subject(event.getClass()) + " could not be stored through "
                            + parts.dataSourceName()
                            + "; see the cause. If the transaction already uses another data source, or"
                            + " this one through a resource reference with its own isolation level or credentials, set"
                            + " outbox.datasource to that name",
                    e);
        }
    }

    /** Also logged, because the callers on these paths often never see the exception. */
    private static OutboxException refuse(Object event, String complaint) {
        String message = EventType.subject(event.getClass()) + " " + complaint;
        LOG.log(Level.ERROR, message);
        return new OutboxException(message);
    }
}
