package dev.outboxee.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Lane;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An event for tests that run with no container, and so write its row with SQL. */
public record EventRow(
        UUID id,
        String topic,
        int version,
        @Nullable String tenant,
        @Nullable String key,
        String payload) {

    public static EventRow of(String topic, @Nullable String tenant, @Nullable String key, String payload) {
        return new EventRow(EventIds.next(Instant.now()), topic, 1, tenant, key, payload);
    }

    public static void insert(Connection connection, List<EventRow> events) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("""
                INSERT INTO outbox_event
                  (id, aggregatetype, aggregateid, type, payload, tenant, schema_version, lane, payload_bytes)
                VALUES (?, 'test', ?, ?, ?, ?, ?, ?, ?)""")) {
            for (EventRow event : events) {
                insert.setObject(1, event.id);
                insert.setString(2, event.key);
                insert.setString(3, event.topic);
                insert.setString(4, event.payload);
                insert.setString(5, event.tenant);
                insert.setInt(6, event.version);
                insert.setObject(7, Lane.of(event.tenant, event.key).uuid());
                insert.setInt(8, event.payload.getBytes(UTF_8).length);
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }
}
