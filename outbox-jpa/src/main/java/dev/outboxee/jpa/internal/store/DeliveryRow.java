package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Status;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Lane;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A delivery's row, with nothing masked.
 *
 * @param lane null while it is delayed
 */
record DeliveryRow(
        UUID eventId,
        String destination,
        long position,
        @Nullable Lane lane,
        String topic,
        int version,
        Status status,
        int attempts,
        @Nullable Instant lastAttemptAt,
        @Nullable Instant nextAttemptAt,
        @Nullable Instant discardedAt,
        @Nullable Instant leaseUntil,
        @Nullable String lastError,
        @Nullable String receipt,
        @Nullable UUID deduplication) {

    static DeliveryRow read(Row row) throws SQLException {
        UUID lane = row.uuidOrNull(4);
        return new DeliveryRow(
                row.uuid(1),
                row.text(2),
                row.number(3),
                lane == null ? null : Lane.of(lane),
                row.text(5),
                row.integer(6),
                Status.of(row.text(7)),
                row.integer(8),
                row.instantOrNull(9),
                row.instantOrNull(10),
                row.instantOrNull(11),
                row.instantOrNull(12),
                row.textOrNull(13),
                row.textOrNull(14),
                row.uuidOrNull(15));
    }

    /** The deliveries of the events, at one destination or with null at all. */
    static List<DeliveryRow> of(Session session, Collection<UUID> events, @Nullable String destination)
            throws SQLException {
        return session.call("deliveries-of")
                .with("events", Of.UUID, events)
                .with("destination", destination)
                .list(DeliveryRow::read);
    }

    /** The rows as they may be shown, in the same order. */
    static List<DeliveryInfo> shown(Session session, List<DeliveryRow> rows) throws SQLException {
        Map<UUID, List<DeliveryRow>> byEvent = rows.stream().collect(Collectors.groupingBy(DeliveryRow::eventId));
        Map<DeliveryRow, DeliveryInfo> shown = new HashMap<>();
        EventView.visit(session, byEvent.keySet(), event -> requireNonNull(byEvent.get(event.id()))
                .forEach(row -> shown.put(row, row.shown(event))));
        return rows.stream()
                .map(row -> shown.containsKey(row) ? shown.get(row) : row.shown(row.missingEvent()))
                .toList();
    }

    DeliveryInfo shown(EventView event) {
        return new DeliveryInfo(
                eventId,
                topic,
                event.key(),
                event.tenant(),
                event.createdAt(),
                destination,
                status,
                attempts,
                lastAttemptAt,
                nextAttemptAt,
                discardedAt,
                event.scrub(lastError),
                event.scrub(receipt),
                event.erasedAt() != null);
    }

    /** Stands in for a row that someone has deleted, so that its deliveries can still be found and discarded. */
    EventView missingEvent() {
        return new EventView(
                eventId,
                topic,
                null,
                null,
                version,
                EventIds.time(eventId),
                Map.of(),
                null,
                null,
                null,
                new Masks(null, "{}"));
    }
}
