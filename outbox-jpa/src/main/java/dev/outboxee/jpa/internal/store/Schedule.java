package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Outlook;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The work that waits for a time: retries and delayed events. */
final class Schedule {

    private record Due(long position, boolean delayed) {}

    private record Polled(Outlook outlook, boolean anyUnrouted) {}

    private Schedule() {}

    /** A retry keeps its position. A delayed delivery is written again, so that it takes a new one at its key's tail. */
    static void promote(Locked lock) throws SQLException {
        List<Long> retries = new ArrayList<>();
        List<Long> delayed = new ArrayList<>();
        for (Due due : lock.call("due").list(row -> new Due(row.number(1), row.uuidOrNull(2) == null))) {
            (due.delayed() ? delayed : retries).add(due.position());
        }
        lock.change("make-pending", retries);
        lock.call("join-tail", delayed).with("unkeyed", Lane.FIRST.uuid()).change(delayed.size());
        lock.call("delete-delivery").with("position", Of.BIGINT, delayed).changeEach(delayed.size());
    }

    /** The outlooks of the destinations, and if asked of all registered ones too. */
    static List<Outlook> outlooks(Session session, Set<String> destinations, boolean registered) throws SQLException {
        List<Polled> polled = session.call("poll")
                .with("destinations", Of.VARCHAR, destinations)
                .with("registered", registered)
                .with("first", Lane.FIRST.uuid())
                .list(row ->
                        new Polled(outlook(row, session.clock().apply(row.instant(2))), row.textOrNull(7) != null));
        Set<String> adopters = polled.stream().anyMatch(Polled::anyUnrouted) ? Unrouted.adopters(session) : Set.of();
        return polled.stream()
                .map(Polled::outlook)
                .map(outlook -> adopters.contains(outlook.destination())
                        ? new Outlook(outlook.destination(), outlook.ready(), Duration.ZERO)
                        : outlook)
                .toList();
    }

    private static Outlook outlook(Row row, Instant now) throws SQLException {
        Duration paused = Pauses.left(row.instantOrNull(3), now);
        if (paused != null) {
            return new Outlook(row.text(1), false, paused);
        }
        Duration dueIn = Stream.of(row.instantOrNull(5), row.instantOrNull(6))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .map(due -> Duration.between(now, due))
                .orElse(null);
        return new Outlook(row.text(1), row.uuidOrNull(4) != null, dueIn);
    }
}
