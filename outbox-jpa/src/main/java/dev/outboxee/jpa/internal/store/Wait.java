package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.admin.Status;
import dev.outboxee.admin.Timeline;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Service;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Works out what a delivery waits for, and what waits for it. */
record Wait(Session session, DeliveryRow row, List<Service> services, Instant now) {
    record Why(String sentence, @Nullable UUID behind) {}

    private record Neighbour(long position, Status status, UUID eventId, String topic) {}

    Why why() throws SQLException {
        String settled =
                switch (row.status()) {
                    case DELIVERED -> "Delivered.";
                    case DISCARDED -> "Discarded.";
                    case DEAD_LETTER -> "A dead letter: it waits for an operator to replay or discard it.";
                    case DELIVERING -> requireNonNull(row.leaseUntil()).isAfter(now) ? "Being delivered now." : null;
                    default ->
                        row.destination().startsWith(Registry.UNROUTED)
                                ? "Nothing subscribes to " + row.topic() + " yet."
                                : row.lane() == null && due() != null ? "Scheduled for " + due() + "." : null;
                };
        if (settled != null) {
            return new Why(settled, null);
        }
        Neighbour head = head();
        if (head != null && head.status() != Status.DELIVERING) {
            return new Why(
                    head.status() == Status.DEAD_LETTER
                            ? "Behind dead letter " + head.eventId() + "."
                            : "Behind " + head.eventId() + ", which failed and will be retried.",
                    head.eventId());
        }
        String held = held();
        return held != null
                ? new Why(held, null)
                : head != null
                        ? new Why("Behind " + head.eventId() + ", which is being delivered.", head.eventId())
                        : new Why("Ready, and waiting for its turn.", null);
    }

    long blocks() throws SQLException {
        long count = 0;
        for (Status status : heldUp()) {
            count += lane("count-in-lane", status, row.position())
                    .list(found -> found.number(1))
                    .get(0);
        }
        return count;
    }

    List<Timeline.Follower> followers(int limit) throws SQLException {
        return neighbours(heldUp(), row.position(), limit).stream()
                .map(next -> new Timeline.Follower(next.eventId(), next.topic()))
                .toList();
    }

    /** What holds the destination or the delivery itself, with the longest-lasting cause first. */
    private @Nullable String held() throws SQLException {
        DestinationState state = DestinationState.of(session, row.destination());
        if (state.paused()) {
            return "The destination is paused until an operator resumes it.";
        }
        if (services.isEmpty()) {
            return "No live node serves this destination.";
        }
        if (services.stream().noneMatch(service -> Demand.knows(service.versions(), row.topic(), row.version()))) {
            return "No live node can deliver version " + row.version() + " of " + row.topic() + " to this destination.";
        }
        if (row.status() == Status.DELIVERING) {
            return "Its lease has run out, and a node is about to take it back.";
        }
        if (due() != null) {
            return (row.lastError() == null
                            ? "Put off by its handler until "
                            : "Its last attempt failed, and the next is due at ")
                    + due() + ".";
        }
        if (state.heldUntil(now) != null) {
            return "Throttled until " + seconds(requireNonNull(state.heldUntil(now))) + ", as the receiver asked.";
        }
        if (services.stream().anyMatch(Service::probing)) {
            return "A breaker is open after many failures, and lets single probes through.";
        }
        return session
                .call("rates")
                .with("destination", row.destination())
                .with(
                        "tenants",
                        Of.BIGINT,
                        List.of(
                                Lane.NO_TENANT,
                                row.lane() == null ? Lane.NO_TENANT : row.lane().tenant()))
                .list(rate -> Instant.EPOCH.plusNanos(rate.number(2)))
                .stream()
                .max(Comparator.naturalOrder())
                .filter(now::isBefore)
                .map(until -> "Throttled until " + seconds(until) + " at least, by a rate limit.")
                .orElse(null);
    }

    private @Nullable Neighbour head() throws SQLException {
        List<Status> holding = !ordered()
                ? List.of()
                : skipsDead()
                        ? List.of(Status.FAILED, Status.DELIVERING)
                        : List.of(Status.DEAD_LETTER, Status.FAILED, Status.DELIVERING);
        return neighbours(holding, 0, 1).stream()
                .filter(first -> first.position() < row.position())
                .findFirst()
                .orElse(null);
    }

    private List<Status> heldUp() {
        boolean holds = row.status().open() && ordered() && !(row.status() == Status.DEAD_LETTER && skipsDead());
        return holds ? List.of(Status.BLOCKED, Status.PENDING) : List.of();
    }

    private List<Neighbour> neighbours(List<Status> statuses, long after, int limit) throws SQLException {
        List<Neighbour> found = new ArrayList<>();
        for (Status status : statuses) {
            found.addAll(lane("first-in-lane", status, after)
                    .with("limit", limit)
                    .list(next -> new Neighbour(next.number(1), status, next.uuid(2), next.text(3))));
        }
        return found.stream()
                .sorted(Comparator.comparingLong(Neighbour::position))
                .limit(limit)
                .toList();
    }

    private Call lane(String name, Status status, long after) {
        return session.call(name)
                .with("destination", row.destination())
                .with("status", status.toString())
                .with("lane", requireNonNull(row.lane()).uuid())
                .with("position", after);
    }

    private boolean ordered() {
        return row.lane() != null && row.lane().keyed() && services.stream().allMatch(Service::ordered);
    }

    private boolean skipsDead() {
        return services.stream().anyMatch(Service::skipDeadLetters);
    }

    private @Nullable Instant due() {
        return row.nextAttemptAt() != null && row.nextAttemptAt().isAfter(now) ? seconds(row.nextAttemptAt()) : null;
    }

    private static Instant seconds(Instant time) {
        return time.plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS);
    }
}
