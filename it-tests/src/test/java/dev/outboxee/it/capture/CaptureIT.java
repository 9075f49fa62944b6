package dev.outboxee.it.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.outboxee.OutboxException;
import dev.outboxee.it.ArquillianServer;
import dev.outboxee.it.capture.Events.Changed;
import dev.outboxee.support.Queries;
import jakarta.annotation.Resource;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What {@code fire()} leaves in the tables. The dispatcher is off, so the rows stay as they were written. */
@ExtendWith(ArquillianExtension.class)
class CaptureIT {
    private final String id = UUID.randomUUID().toString();

    @Inject
    Business business;

    @Inject
    EjbBusiness ejb;

    @Inject
    Event<Object> events;

    @Inject
    EntityManager entities;

    @Resource(lookup = "jdbc/shop")
    DataSource shop;

    @Resource(lookup = "java:comp/DefaultDataSource")
    DataSource platformDefault;

    @Inject
    TransactionSynchronizationRegistry transactions;

    @Deployment
    static WebArchive deployment() {
        return ArquillianServer.war("capture", CaptureIT.class, "outbox.dispatcher.enabled=false");
    }

    @Test
    void theBusinessRowTheEventAndItsDeliveryShareOneDatabaseTransaction() throws SQLException {
        String transaction;
        try (Connection connection = shop.getConnection()) {
            // H2 and MariaDB give a default no transaction id, but a connection has one transaction at a time.
            transaction = switch (connection.getMetaData().getDatabaseProductName()) {
                case "PostgreSQL" -> "txid_current()";
                case "H2" -> "SESSION_ID()";
                default -> "CONNECTION_ID()";
            };
        }
        business.run(() -> entities.find(Account.class, id));
        for (String table : List.of("account", "capture_event", "capture_delivery")) {
            Queries.execute(
                    shop, "ALTER TABLE " + table + " ADD COLUMN written_in BIGINT DEFAULT (" + transaction + ")");
        }
        Map<String, Consumer<Runnable>> styles =
                Map.of("cdi", business::run, "ejb", ejb::run, "nested", work -> business.run(() -> ejb.run(work)));

        styles.forEach((style, inTransaction) -> {
            for (int i = 0; i < 20; i++) {
                String account = style + i;
                inTransaction.accept(() -> {
                    entities.persist(new Account(account));
                    events.fire(new Changed(account, "opened"));
                });
            }
        });

        assertThat(Queries.number(shop, """
                SELECT COUNT(*) FROM account a
                JOIN capture_event e ON e.aggregateid = a.id AND e.written_in = a.written_in
                JOIN capture_delivery d ON d.event_id = e.id AND d.written_in = a.written_in
                WHERE e.payload LIKE '%opened%'""")).isEqualTo(60);
    }

    @Test
    void aBusinessWriteThatFailsDuringTheCommitTakesTheEventWithIt() {
        business.run(() -> entities.persist(new Account(id)));
        for (Consumer<Runnable> inTransaction : List.<Consumer<Runnable>>of(business::run, ejb::run)) {
            assertThatThrownBy(() -> inTransaction.accept(() -> {
                        events.fire(new Changed(id, "duplicate"));
                        entities.persist(new Account(id));
                    }))
                    .isInstanceOf(RuntimeException.class);
        }

        assertThat(stored()).isEmpty();
    }

    @Test
    void aFailureToWriteTheDeliveriesTakesTheBusinessWriteWithIt() {
        assertThatThrownBy(() -> business.run(() -> {
                    entities.persist(new Account(id));
                    events.fire(new Changed(id, "hidden"));
                    Queries.execute(shop, "DELETE FROM capture_event WHERE aggregateid = ?", id);
                }))
                .hasStackTraceContaining("cannot see the account.changed event");

        assertThat(accounts()).isZero();
    }

    @Test
    void eventsGoToTheUnitsDataSourceAndNotThePlatformsDefault() {
        business.run(() -> events.fire(new Changed(id, "here")));

        assertThat(stored()).hasSize(1);
        assertThat(Queries.column(
                        platformDefault,
                        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'"))
                .isEmpty();
    }

    @Test
    void usingASecondDataSourceInTheTransactionIsExplained() {
        assertThatThrownBy(() -> business.run(() -> {
                    Queries.number(platformDefault, "SELECT 1");
                    events.fire(new Changed(id, "second resource"));
                }))
                .hasMessageContaining(Changed.class.getName())
                .hasMessageContaining("outbox.datasource");
    }

    @Test
    void firingWithNoTransactionIsRefused() {
        assertThatThrownBy(() -> events.fire(new Changed(id, "bare")))
                .isInstanceOf(OutboxException.class)
                .hasMessageContainingAll(Changed.class.getName(), "no active JTA transaction");
        assertThat(stored()).isEmpty();
    }

    @Test
    void firingAsynchronouslyIsRefused() {
        business.run(() -> assertThatThrownBy(() -> events.fireAsync(new Changed(id, "async"))
                        .toCompletableFuture()
                        .join())
                .hasStackTraceContaining(Changed.class.getName() + " was fired with fireAsync"));
        assertThat(stored()).isEmpty();
    }

    @Test
    void anAfterSuccessObserverIsRefusedUnlessItStartsATransaction() {
        business.run(() -> events.fire(new Events.Committed(id, false)));
        assertThat(business.observerFailures()).singleElement().asString().contains("no active JTA transaction");
        assertThat(stored()).isEmpty();

        business.run(() -> events.fire(new Events.Committed(id, true)));
        assertThat(stored()).hasSize(1);
    }

    @Test
    void aFailureThatTheCallerCatchesStillRollsTheTransactionBack() {
        for (Object bad : List.of(
                new Events.Unserialisable(), new Changed(id, "x".repeat(1 << 20)), new Changed("k".repeat(256), ""))) {
            List<Throwable> caught = new ArrayList<>();
            var unused = catchThrowable(() -> business.run(() -> {
                entities.persist(new Account(id));
                events.fire(new Changed(id, "good"));
                caught.add(catchThrowable(() -> events.fire(bad)));
            }));

            assertThat(caught.get(0))
                    .isInstanceOf(OutboxException.class)
                    .hasMessageContaining(bad.getClass().getName());
            assertThat(accounts()).isZero();
            assertThat(stored()).isEmpty();
        }
    }

    @Test
    void anEventFiredByAnEntityListenerDuringTheCommitIsStored() {
        business.run(() -> entities.persist(new Account(id)));
        business.run(() -> entities.find(Account.class, id).setNote("fire"));

        assertThat(stored()).singleElement().asString().contains("from the listener");
    }

    @Test
    void anEventFiredAfterTheDeliveriesWereWrittenIsStoredToo() {
        business.run(() -> {
            events.fire(new Changed(id, "early"));
            beforeCompletion(() -> beforeCompletion(() -> events.fire(new Changed(id, "late"))));
        });

        assertThat(stored()).containsExactly(json("early"), json("late"));
    }

    @Test
    void anInnerTransactionKeepsItsEventWhenTheOuterRollsBack() {
        assertThatThrownBy(() -> business.run(() -> {
                    events.fire(new Changed(id, "outer"));
                    business.runApart(() -> events.fire(new Changed(id, "inner")));
                    throw new IllegalStateException("roll back");
                }))
                .hasMessage("roll back");

        assertThat(stored()).containsExactly(json("inner"));
    }

    @Test
    void positionsFollowTheCommitsAndNotTheFiring() {
        business.run(() -> entities.persist(new Account(id)));
        business.run(() -> {
            entities.find(Account.class, id).setNote("a");
            events.fire(new Changed(id, "fired first"));
            business.runApart(() -> {
                entities.find(Account.class, id).setNote("b");
                events.fire(new Changed(id, "committed first"));
            });
        });

        assertThat(stored()).containsExactly(json("committed first"), json("fired first"));
    }

    @Test
    void deliveriesAreWrittenAfterTheApplicationsOwnFlush() {
        business.run(() -> entities.persist(new Account(id)));
        List<Long> deliveriesAtFlush = new ArrayList<>();
        business.run(() -> {
            events.fire(new Changed(id, "before the entity manager has joined"));
            entities.find(Account.class, id)
                    .onUpdate(() -> deliveriesAtFlush.add(Queries.number(
                            shop,
                            "SELECT COUNT(*) FROM capture_delivery d JOIN capture_event e ON e.id = d.event_id WHERE e.aggregateid = ?",
                            id)));
        });

        assertThat(deliveriesAtFlush).containsExactly(0L);
        assertThat(stored()).hasSize(1);
    }

    private void beforeCompletion(Runnable work) {
        transactions.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                work.run();
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }

    private String json(String note) {
        return "{\"id\":\"" + id + "\",\"note\":\"" + note + "\"}";
    }

    private long accounts() {
        return Queries.number(shop, "SELECT COUNT(*) FROM account WHERE id = ?", id);
    }

    /** The payloads of this test's events, in delivery order; "null" for one that has no delivery. */
    private List<String> stored() {
        return Queries.column(shop, """
                SELECT CASE WHEN d.position IS NOT NULL THEN e.payload END
                FROM capture_event e LEFT JOIN capture_delivery d ON d.event_id = e.id
                WHERE e.aggregateid = ? ORDER BY d.position""", id);
    }
}
