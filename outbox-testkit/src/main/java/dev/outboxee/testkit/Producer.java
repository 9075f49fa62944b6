package dev.outboxee.testkit;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.capture.Encoder;
import dev.outboxee.jpa.internal.capture.EventEntity;
import dev.outboxee.jpa.internal.capture.Modes;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.jpa.internal.store.Shadows;
import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.ModeRule;
import dev.outboxee.spi.Settings;
import jakarta.persistence.Column;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Does for a test what the observer, JPA and JTA do in a server. */
final class Producer {
    private record Pending(Object event, Encoder.Encoded encoded) {}

    private record Transaction(Modes.Pinned modes, List<Pending> events, Shadows shadows) {}

    final List<Object> committed = new ArrayList<>();
    private final DataSource source;
    private final JdbcStore store;
    private final Encoder encoder;
    private final Modes modes;
    private final Supplier<Instant> clock;
    private @Nullable Transaction open;
    private Instant lastFired = Instant.MIN;

    Producer(DataSource source, JdbcStore store, Settings settings, Supplier<Instant> clock) {
        this.source = source;
        this.store = store;
        this.encoder = new Encoder(EventJson.create(), settings);
        this.modes = new Modes(settings, store);
        this.clock = clock;
    }

    void fire(Object event) {
        within(transaction -> {
            ModeRule.Mode mode = transaction.modes().of(encoder, event);
            if (mode != ModeRule.Mode.OFF) {
                Encoder.Encoded encoded = encode(event, mode == ModeRule.Mode.SHADOW);
                transaction.events().add(new Pending(event, encoded));
                if (mode == ModeRule.Mode.SHADOW) {
                    transaction
                            .shadows()
                            .fired(encoded.fired(), encoded.entity().payload());
                }
            }
            return mode;
        });
    }

    boolean inline(Object event, @Nullable String summary) {
        return within(transaction -> {
            ModeRule.Mode mode = transaction.modes().of(encoder, event);
            if (mode == ModeRule.Mode.SHADOW) {
                Encoder.Encoded encoded = encode(event, true);
                transaction.shadows().called(encoded.fired(), encoded.entity().payload(), summary);
            }
            return mode != ModeRule.Mode.ON;
        });
    }

    /** Joins the open transaction, or runs the work in a new one. */
    private <T> T within(Function<Transaction, T> work) {
        if (open != null) {
            return work.apply(open);
        }
        Transaction transaction = new Transaction(modes.pin(), new ArrayList<>(), new Shadows());
        open = transaction;
        try {
            T result = work.apply(transaction);
            commit(transaction);
            return result;
        } finally {
            open = null;
        }
    }

    void transaction(Runnable work) {
        within(transaction -> {
            work.run();
            return transaction;
        });
    }

    void close() {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("SHUTDOWN");
        } catch (SQLException e) {
            throw new OutboxException("The test's database could not be dropped", e);
        }
    }

    /** The clock stands still, and ids must still rise. */
    private Encoder.Encoded encode(Object event, boolean shadow) {
        lastFired = Collections.max(List.of(clock.get(), lastFired.plusNanos(1000)));
        return encoder.encode(event, store, shadow, lastFired);
    }

    private void commit(Transaction transaction) {
        try (Connection connection = source.getConnection()) {
            connection.setAutoCommit(false);
            for (Pending pending : transaction.events()) {
                insert(connection, pending.encoded().entity());
            }
            store.append(
                    connection,
                    transaction.events().stream()
                            .map(pending -> pending.encoded().fired())
                            .toList());
            store.write(connection, transaction.shadows());
            connection.commit();
            transaction.events().forEach(pending -> committed.add(pending.event()));
        } catch (SQLException | IllegalAccessException e) {
            throw new OutboxException("The test's events could not be stored", e);
        }
    }

    /** By the entity's own mapping. */
    private void insert(Connection connection, EventEntity entity) throws SQLException, IllegalAccessException {
        Map<String, @Nullable Object> row = new HashMap<>(Map.of("created_at", clock.get()));
        for (Field field : EventEntity.class.getDeclaredFields()) {
            field.setAccessible(true);
            if (!field.isSynthetic()) {
                row.put(
                        field.isAnnotationPresent(Column.class)
                                ? field.getAnnotation(Column.class).name()
                                : field.getName(),
                        field.get(entity));
            }
        }
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + store.eventTable() + " ("
                + String.join(", ", row.keySet()) + ") VALUES (?" + ", ?".repeat(row.size() - 1) + ")")) {
            int index = 1;
            for (Object value : row.values()) {
                insert.setObject(index++, value);
            }
            insert.executeUpdate();
        }
    }
}
