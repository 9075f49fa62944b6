package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.admin.Depth;
import dev.outboxee.admin.Status;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Census;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Service;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Counts the open deliveries, as often as that is cheap, and tells the cluster what this node does. */
final class Survey {
    /** The pause after a census is this many times as long as it took, so it costs the database 2% of a core. */
    private static final int REST = 50;

    private static final long LONGEST_REST = TimeUnit.MINUTES.toNanos(2);

    /** A census that is no slower than this may be taken while an operator waits. */
    private static final long QUICK = TimeUnit.MILLISECONDS.toNanos(100);

    /** MariaDB stops using an index for a list of a thousand. */
    private static final int DESTINATIONS_AT_ONCE = 500;

    private record Taken(Census census, long at, long took) {}

    private record Tally(long delivered, long failed) {
        static final Tally NONE = new Tally(0, 0);

        Tally plus(Tally other) {
            return new Tally(delivered + other.delivered, failed + other.failed);
        }
    }

    private final UUID node = UUID.randomUUID();
    private final Database database;
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();
    private volatile @Nullable Taken last;
    private volatile boolean outdated;

    Survey(Database database) {
        this.database = database;
    }

    void count(String destination, List<Outcome> outcomes) {
        long delivered = 0;
        long failed = 0;
        for (Outcome outcome : outcomes) {
            delivered += outcome.kind() == Outcome.Kind.DELIVERED ? 1 : 0;
            failed += outcome.kind() == Outcome.Kind.FAILED || outcome.kind() == Outcome.Kind.DEAD ? 1 : 0;
        }
        if (delivered + failed > 0) {
            tallies.merge(Registry.family(destination), new Tally(delivered, failed), Tally::plus);
        }
    }

    /** Notes that an operator has changed something, and will want to see it. */
    void outdate() {
        outdated = true;
    }

    /** The census for an operator. */
    Census current() {
        Taken known = last;
        return known != null && known.took() > QUICK ? known.census() : census(outdated);
    }

    Census report(List<Service> services) {
        Census census = census(outdated);
        Map<String, Depth> depths = census.by(line -> Registry.family(line.destination()));
        Map<String, Tally> counted = new TreeMap<>();
        depths.forEach((name, depth) -> counted.put(name, Tally.NONE));
        for (String name : List.copyOf(tallies.keySet())) {
            counted.put(name, requireNonNull(tallies.remove(name)));
        }
        return database.transaction(session -> {
            Instant now = session.now();
            if (!services.isEmpty()) {
                String encoded = LiveNodes.encode(services);
                if (nodeRow(session, "touch-node", now, encoded).count() == 0) {
                    nodeRow(session, "add-node", now, encoded).run();
                }
            }
            session.call("add-sample")
                    .with("now", now)
                    .with("report", UUID.randomUUID())
                    .with("destination", Of.VARCHAR, counted.keySet())
                    .with("backlog", Of.BIGINT, counted.keySet(), name -> depths.getOrDefault(name, Depth.NONE)
                            .backlog())
                    .with("delivered", Of.BIGINT, counted.values(), Tally::delivered)
                    .with("failed", Of.BIGINT, counted.values(), Tally::failed)
                    .forEach(counted.size());
            return census;
        });
    }

    private Call nodeRow(Session session, String name, Instant now, String services) {
        return session.call(name).with("node", node).with("now", now).with("services", services);
    }

    void leave() {
        database.direct(session -> session.call("leave").with("node", node).count());
    }

    private synchronized Census census(boolean anew) {
        Taken known = last;
        long start = System.nanoTime();
        if (known == null || anew || start - known.at() >= Math.min(LONGEST_REST, REST * known.took())) {
            outdated = false;
            Census census = database.transaction(Survey::take);
            known = new Taken(census, System.nanoTime(), System.nanoTime() - start);
            last = known;
        }
        return known.census();
    }

    private static Census take(Session session) throws SQLException {
        Instant now = session.now();
        if (session.statements().dialect == Dialect.POSTGRESQL) {
            // Its index holds only the open deliveries, so nothing need be stepped over.
            return new Census(now, session.call("census").with("now", now).list(Survey::line));
        }
        List<String> names = session.call("all-destinations").list(row -> row.text(1));
        Unrouted.topics(session).forEach(topic -> names.add(Registry.UNROUTED + topic));
        List<Census.Line> lines = new ArrayList<>();
        for (int from = 0; from < names.size(); from += DESTINATIONS_AT_ONCE) {
            lines.addAll(session.call("census")
                    .with("now", now)
                    .with(
                            "destinations",
                            Of.VARCHAR,
                            names.subList(from, Math.min(names.size(), from + DESTINATIONS_AT_ONCE)))
                    .list(Survey::line));
        }
        return new Census(now, lines);
    }

    private static Census.Line line(Row row) throws SQLException {
        Status status = Status.of(row.text(3));
        long due = row.number(4) - row.number(5);
        ToLongFunction<Status> of = wanted -> wanted == status ? due : 0;
        return new Census.Line(
                row.text(1),
                row.text(2),
                status,
                new Depth(
                        of.applyAsLong(Status.PENDING),
                        row.number(5),
                        of.applyAsLong(Status.DELIVERING),
                        row.number(6),
                        of.applyAsLong(Status.FAILED),
                        of.applyAsLong(Status.BLOCKED),
                        of.applyAsLong(Status.DEAD_LETTER),
                        due == 0 ? null : row.instant(7)));
    }
}
