package dev.outboxee.timer.internal.engine;

import dev.outboxee.jpa.internal.store.Fired;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.Settings;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A real database with the outbox's tables, and the means to commit events and build nodes on it. */
final class Bench implements AutoCloseable {
    static final String TOPIC = "order.placed";

    final TestDatabase database;
    private final UnaryOperator<Instant> clock;
    private final JdbcStore producer;

    Bench(Vendor vendor, UnaryOperator<Instant> clock) {
        this.database = new TestDatabase(vendor);
        this.clock = clock;
        this.producer = store(List.of());
    }

    static Destination destination(
            String name, Settings settings, boolean transactional, Destination.Receiver receiver) {
        return new Destination(
                name,
                0,
                Set.of(TOPIC),
                Map.of(TOPIC, 1),
                Set.of(),
                Policy.read(settings.of(name), NodeSettings.read(settings)),
                transactional,
                receiver);
    }

    static EventRow event(String tenant, String key, String payload) {
        return EventRow.of(TOPIC, tenant, key, payload);
    }

    JdbcStore store(List<Destination> destinations) {
        JdbcStore store = new JdbcStore(
                database.dataSource(),
                TestSettings.of(),
                destinations.stream().map(Destination::subscription).toList(),
                clock);
        store.open();
        return store;
    }

    /** A transaction that has taken its positions, and that the caller ends and closes. */
    Connection begin(List<EventRow> events) throws SQLException {
        Connection connection = database.dataSource().getConnection();
        connection.setAutoCommit(false);
        EventRow.insert(connection, events);
        producer.append(
                connection,
                events.stream()
                        .map(event -> new Fired(event.id(), event.topic(), event.tenant()))
                        .toList());
        return connection;
    }

    void commit(int count, IntFunction<EventRow> event) throws SQLException {
        try (Connection connection =
                begin(IntStream.range(0, count).mapToObj(event).toList())) {
            connection.commit();
        }
    }

    long count(String condition) {
        return database.number("SELECT COUNT(*) FROM outbox_delivery WHERE " + condition);
    }

    List<String> deliveries(String column) {
        return database.column("SELECT " + column + " FROM outbox_delivery ORDER BY position, destination");
    }

    @Override
    public void close() {
        database.close();
    }
}
