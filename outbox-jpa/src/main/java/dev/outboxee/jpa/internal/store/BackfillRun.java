package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.outboxee.admin.Backfill;
import dev.outboxee.admin.Status;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Rate;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.spi.TopicPattern;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backfill's row, and its next batch. It first walks the positions of other deliveries, which is commit order. It then walks
 * the ids, for the events that have no delivery or whose position moved meanwhile.
 *
 * @param position where the first walk stands, which ends at {@code last}
 * @param after where the second stands
 * @param nextAt when the rate allows more; null once it has ended
 */
record BackfillRun(
        Backfill request,
        Instant startedAt,
        long position,
        long last,
        UUID after,
        long added,
        @Nullable Instant nextAt) {
    private static final int SMALLEST_SCAN = 100;

    private record Candidate(long position, UUID id) {}

    private record Event(UUID id, String topic, int version, Lane lane, int bytes) {}

    private record Addition(
            Event event,
            String topic,
            @Nullable UUID deduplication,
            @Nullable Instant due) {}

    static BackfillRun read(Row row) throws SQLException {
        return new BackfillRun(
                new Backfill(row.text(1), row.text(2), row.instant(3), row.instant(4), row.text(5), row.flag(6)),
                row.instant(7),
                row.number(8),
                row.number(9),
                row.uuid(10),
                row.number(11),
                row.instantOrNull(12));
    }

    static List<TopicPattern> routes(Session session, String destination) throws SQLException {
        return Routes.of(session, destination).entrySet().stream()
                .filter(route -> route.getValue() == Subscriber.Mode.DISPATCHED)
                .map(route -> new TopicPattern(route.getKey()))
                .toList();
    }

    Backfill.Progress progress() {
        return new Backfill.Progress(request, added, nextAt == null);
    }

    void advance(Locked lock) throws SQLException {
        Rate rate = Rate.parse(request.rate());
        int permits = Rate.inASecond(rate, Session.CHUNK - 1);
        boolean byPosition = position < last;
        List<Candidate> candidates = lock.call(byPosition ? "events-by-position" : "events-by-id")
                .with("position", position)
                .with("last", last)
                .with("after", after)
                .with("until", EventIds.first(request.until()))
                .with("limit", Math.max(permits, SMALLEST_SCAN))
                .list(row -> new Candidate(row.number(1), row.uuid(2)));
        List<UUID> ids = candidates.stream()
                .map(Candidate::id)
                .filter(id -> !EventIds.time(id).isBefore(request.since())
                        && EventIds.time(id).isBefore(request.until()))
                .distinct()
                .toList();
        Map<UUID, Event> events = lock.call("backfillable")
                .with("events", Of.UUID, ids)
                .map(
                        row -> row.uuid(1),
                        row -> new Event(
                                row.uuid(1), row.text(2), row.integer(3), Lane.of(row.uuid(4)), row.integer(5)));
        Map<UUID, List<DeliveryRow>> deliveries =
                DeliveryRow.of(lock.session(), ids, null).stream().collect(Collectors.groupingBy(DeliveryRow::eventId));
        List<TopicPattern> routes = routes(lock.session(), lock.destination());
        long tenant = Lane.of(
                        DestinationState.of(lock.session(), lock.destination()).tenant(), null)
                .tenant();
        List<Addition> additions = new ArrayList<>();
        List<Long> replaced = new ArrayList<>();
        Candidate reached = new Candidate(last, after);
        for (int i = 0; i < candidates.size() && additions.size() < permits; i++) {
            reached = candidates.get(i);
            Event event = events.remove(reached.id());
            List<DeliveryRow> rows = deliveries.getOrDefault(reached.id(), List.of());
            if (event != null
                    && (tenant == Lane.NO_TENANT || tenant == event.lane().tenant())
                    && rows.stream().noneMatch(this::rulesOut)) {
                addition(event, rows, routes).ifPresent(addition -> {
                    additions.add(addition);
                    rows.stream()
                            .filter(row -> row.destination().equals(lock.destination()))
                            .forEach(row -> replaced.add(row.position()));
                });
            }
        }
        lock.call("delete-delivery").with("position", Of.BIGINT, replaced).changeEach(replaced.size());
        insert(lock, additions);
        // Up to a second's worth of permits pile up between turns.
        Instant from =
                Collections.max(List.of(requireNonNull(nextAt), lock.now().minusSeconds(1)));
        save(
                lock.session(),
                byPosition ? reached.position() : last,
                byPosition ? after : reached.id(),
                additions.size(),
                candidates.isEmpty() && !byPosition ? null : from.plusNanos(Rate.nanosFor(rate, additions.size())));
    }

    void save(Session session, long reached, UUID id, int more, @Nullable Instant next) throws SQLException {
        session.call("advance-backfill")
                .with("name", request.name())
                .with("position", reached)
                .with("after", id)
                .with("added", added + more)
                .with("next", next)
                .run();
    }

    private boolean rulesOut(DeliveryRow row) {
        String receipt = row.status() == Status.DISCARDED ? requireNonNullElse(row.receipt(), "") : "";
        if (!row.destination().equals(request.destination())) {
            // An unrouted event gets to its subscribers by itself.
            return receipt.startsWith(Repeats.RECEIPT)
                    || (row.status().open() && row.destination().startsWith(Registry.UNROUTED));
        }
        Instant finished = row.discardedAt() != null ? row.discardedAt() : row.lastAttemptAt();
        return !request.resend()
                || row.status().open()
                || finished == null
                || !finished.isBefore(startedAt)
                || receipt.startsWith(Repeats.RECEIPT)
                || receipt.startsWith(Repairs.RECEIPT);
    }

    /** The event's other deliveries know its former topics, its delay and a deduplication key that is still to be judged. */
    private static Optional<Addition> addition(Event event, List<DeliveryRow> rows, List<TopicPattern> routes) {
        return Stream.concat(Stream.of(event.topic()), rows.stream().map(DeliveryRow::topic))
                .filter(topic -> routes.stream().anyMatch(route -> route.matches(topic)))
                .findFirst()
                .map(topic -> new Addition(
                        event,
                        topic,
                        rows.stream()
                                .map(DeliveryRow::deduplication)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null),
                        rows.stream()
                                .filter(row -> row.lane() == null)
                                .map(DeliveryRow::nextAttemptAt)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null)));
    }

    private static void insert(Locked lock, List<Addition> rows) throws SQLException {
        lock.call("add-delivery")
                .with("event", Of.UUID, rows, row -> row.event().id())
                .with("topic", Of.VARCHAR, rows, Addition::topic)
                .with("version", Of.INTEGER, rows, row -> row.event().version())
                .with(
                        "lane",
                        Of.UUID,
                        rows,
                        row -> row.due() == null ? row.event().lane().uuid() : null)
                .with("bytes", Of.INTEGER, rows, row -> row.event().bytes())
                .with("deduplication", Of.UUID, rows, Addition::deduplication)
                .with("due", Of.TIMESTAMPTZ, rows, Addition::due)
                .changeEach(rows.size());
    }
}
