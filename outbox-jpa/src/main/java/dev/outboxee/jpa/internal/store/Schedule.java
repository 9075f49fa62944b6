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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The work that waits for a time: retries and delayed events. */
final class Schedule {

    private record Due(long position, boolean delayed) {}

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

    static List<Outlook> outlooks(Session session, Set<String> destinations, UnaryOperator<Instant> clock)
            throws SQLException {
        return session.call("poll")
                .with("destinations", Of.VARCHAR, destinations)
                .with("first", Lane.FIRST.uuid())
                .list(row -> {
                    Instant now = clock.apply(row.instant(2));
                    Instant adoption = row.textOrNull(6) == null ? null : now;
                    Duration dueIn = Stream.of(row.instantOrNull(4), row.instantOrNull(5), adoption)
                            .filter(Objects::nonNull)
                            .min(Comparator.naturalOrder())
                            .map(due -> Duration.between(now, due))
                            .orElse(null);
                    return new Outlook(row.text(1), row.uuidOrNull(3) != null, dueIn);
                });
    }
}
