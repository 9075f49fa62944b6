package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.JsonText;
import jakarta.json.JsonString;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An event's row as an operator may see it: the key, the tenant and the headers are already masked. */
record EventView(
        UUID id,
        String topic,
        @Nullable String key,
        @Nullable String tenant,
        int version,
        Instant createdAt,
        Map<String, String> headers,
        @Nullable String traceparent,
        @Nullable UUID editOf,
        @Nullable Instant erasedAt,
        Masks masks) {
    /** How many payloads are in memory at once. */
    private static final int AT_ONCE = 25;

    static Optional<EventView> find(Session session, UUID id) throws SQLException {
        return call(session, List.of(id), true).first(EventView::read);
    }

    /** Shows the visitor each of the events that exists. Payloads are read only where something must be masked. */
    static void visit(Session session, Collection<UUID> ids, Consumer<EventView> visitor) throws SQLException {
        List<UUID> all = ids.stream().distinct().toList();
        for (int from = 0; from < all.size(); from += AT_ONCE) {
            call(session, all.subList(from, Math.min(all.size(), from + AT_ONCE)), false)
                    .list(EventView::read)
                    .forEach(visitor);
        }
    }

    @Nullable
    String scrub(@Nullable String text) {
        return text == null ? null : masks.scrub(text);
    }

    private static Call call(Session session, List<UUID> ids, boolean whole) {
        return session.call("events").with("events", Of.UUID, ids).with("whole", whole);
    }

    private static EventView read(Row row) throws SQLException {
        Masks masks = new Masks(row.textOrNull(8), requireNonNullElse(row.textOrNull(12), "{}"));
        Map<String, String> headers = new TreeMap<>();
        try {
            JsonText.parse("The headers", requireNonNullElse(row.textOrNull(7), "{}"))
                    .asJsonObject()
                    .forEach((name, value) -> headers.put(
                            name, requireNonNull(masks.label(Masks.HEADER + name, ((JsonString) value).getString()))));
        } catch (OutboxException | ClassCastException e) {
            // The delivery's error says that they cannot be read, and the operator must still get to see it.
            headers.clear();
        }
        return new EventView(
                row.uuid(1),
                row.text(2),
                masks.label(Masks.KEY, row.textOrNull(3)),
                masks.label(Masks.TENANT, row.textOrNull(4)),
                row.integer(5),
                row.instant(6),
                headers,
                row.textOrNull(9),
                row.uuidOrNull(10),
                row.instantOrNull(11),
                masks);
    }
}
