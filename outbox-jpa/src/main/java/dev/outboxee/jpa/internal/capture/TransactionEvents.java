package dev.outboxee.jpa.internal.capture;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Fired;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.jpa.internal.store.Shadows;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The events of one JTA transaction. Each event's row is written when it is fired. The deliveries are written last of
 * all, after the application's own flush: a second writer of the same row is then still waiting for this transaction's
 * row lock, so positions follow the order of the commits.
 */
final class TransactionEvents implements Synchronization {
    private static final Logger LOG = System.getLogger("dev.outboxee");

    private final TransactionSynchronizationRegistry transactions;
    private final JdbcStore store;
    private final EntityManagerFactory factory;

    /** Taken early and kept: on some servers, a connection taken during the commit is in another transaction. */
    private final Connection connection;

    private final List<Fired> fired = new ArrayList<>();
    private final Set<String> destinations = new HashSet<>();
    private final Shadows shadows = new Shadows();
    private @Nullable EntityManager entities;
    private boolean appended;

    static TransactionEvents of(
            TransactionSynchronizationRegistry transactions, Storage.Parts parts, EntityManagerFactory factory)
            throws SQLException {
        if (transactions.getResource(parts.store()) instanceof TransactionEvents known) {
            return known;
        }
        TransactionEvents events = new TransactionEvents(
                transactions, parts.store(), factory, parts.source().getConnection());
        try {
            transactions.registerInterposedSynchronization(events);
        } catch (RuntimeException e) {
            events.connection.close();
            throw e;
        }
        transactions.putResource(parts.store(), events);
        return events;
    }

    private TransactionEvents(
            TransactionSynchronizationRegistry transactions,
            JdbcStore store,
            EntityManagerFactory factory,
            Connection connection) {
        this.transactions = transactions;
        this.store = store;
        this.factory = factory;
        this.connection = connection;
    }

    void add(Encoder.Encoded event) throws SQLException {
        if (entities == null) {
            entities = factory.createEntityManager();
        }
        entities.persist(event.entity());
        entities.flush();
        entities.clear();
        fired.add(event.fired());
        if (event.fired().shadow()) {
            shadows.fired(event.fired(), event.entity().payload());
        }
        if (appended) {
            // Fired by a synchronization that runs even later than ours.
            destinations.addAll(store.append(connection, List.of(event.fired())));
            store.write(connection, shadows);
        }
    }

    /** Notes an inline call that is made in the mode shadow. */
    void called(Encoder.Encoded event, @Nullable String summary) throws SQLException {
        shadows.called(event.fired(), event.entity().payload(), summary);
        if (appended) {
            store.write(connection, shadows);
        }
    }

    /** The application's provider may not have flushed yet. A synchronization that is registered now runs after it. */
    @Override
    public void beforeCompletion() {
        transactions.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                append();
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }

    private void append() {
        appended = true;
        try {
            destinations.addAll(store.append(connection, fired));
            store.write(connection, shadows);
        } catch (SQLException e) {
            throw new OutboxException(
                    "The outbox could not write this transaction's deliveries, so it is rolled back", e);
        }
    }

    @Override
    public void afterCompletion(int status) {
        if (status == Status.STATUS_COMMITTED) {
            store.committed(fired, destinations);
        }
        try (connection) {
            if (entities != null) {
                entities.close();
            }
        } catch (SQLException | RuntimeException e) {
            LOG.log(Level.DEBUG, "The outbox could not close its connection after a transaction", e);
        }
    }
}
