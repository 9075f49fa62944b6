package dev.outboxee.timer.internal.engine;

import dev.outboxee.PermanentFailure;
import dev.outboxee.RetryLater;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Two nodes on one database, driven by a script on one thread and checked against the guarantees as they go. A handler
 * can run the next steps of the script before it returns, which is how deliveries overlap with everything else.
 */
final class Simulation implements AutoCloseable {

    enum Action {
        COMMIT,
        STALL,
        END_STALLED,
        STEP,
        POLL,
        WORK,
        SHORT_WAIT,
        LONG_WAIT,
        CRASH,
        REPLAY,
        DISCARD
    }

    /** An action, and a number that picks its node, key or size. */
    record Step(Action action, int pick) {}

    /** An event, and the events of its key that must be resolved before it first arrives. */
    private record Expected(EventRow row, List<UUID> after) {}

    private record Stalled(Connection connection, List<EventRow> events) {}

    private record Call(Node node, StoredEvent event, Duration since) {}

    private static final Duration SAFE_LEASE = Duration.ofMillis(3700);

    private final Settings settings =
            TestSettings.of("outbox.delivery.timeout=300d", "outbox.retry.max-attempts=3", "outbox.retry.max-delay=1s");
    private final Instant start = Instant.now();
    private final Bench bench;
    private final Deque<Step> script;
    private final Random handlers;
    private final Node[] nodes = new Node[2];
    private final Deque<Stalled> stalled = new ArrayDeque<>();
    private final Map<UUID, Expected> fired = new HashMap<>();
    private final List<EventRow> committed = new ArrayList<>();
    private final Set<UUID> arrived = new HashSet<>();
    private final Set<UUID> resolved = new HashSet<>();
    private final List<Call> inFlight = new ArrayList<>();
    private final List<String> violations = new ArrayList<>();
    private Duration elapsed = Duration.ZERO;
    private boolean leaseAtRisk;

    Simulation(Vendor vendor, List<Step> script, long seed) {
        this.bench = new Bench(vendor, real -> start.plus(elapsed));
        this.script = new ArrayDeque<>(script);
        this.handlers = new Random(seed);
        Arrays.setAll(nodes, i -> new Node());
    }

    /** Plays the script, lets the cluster recover, and returns every broken guarantee. */
    List<String> play() throws SQLException {
        while (!script.isEmpty()) {
            perform(script.remove());
        }
        while (!stalled.isEmpty()) {
            perform(new Step(Action.END_STALLED, 1));
        }
        for (int round = 0; round < 100 && bench.count("status NOT IN ('delivered', 'discarded')") > 0; round++) {
            perform(new Step(Action.LONG_WAIT, 0));
            perform(new Step(Action.REPLAY, 0));
            Arrays.stream(nodes).forEach(node -> node.stepped.settle());
        }
        committed.stream()
                .filter(event -> !resolved.contains(event.id()))
                .forEach(event -> violations.add("lost " + event));
        if (bench.count("status IN ('delivered', 'discarded')") != committed.size()) {
            violations.add("left open: " + bench.deliveries("status"));
        }
        return violations;
    }

    private void perform(Step step) throws SQLException {
        Node node = nodes[step.pick() % 2];
        switch (step.action()) {
            case COMMIT -> end(begin(step.pick()), true);
            case STALL -> {
                if (stalled.size() < 4) {
                    stalled.add(begin(step.pick()));
                }
            }
            case END_STALLED -> {
                if (!stalled.isEmpty()) {
                    end(stalled.remove(), step.pick() % 4 != 0);
                }
            }
            case STEP -> node.stepped.engine.step();
            case POLL -> node.stepped.engine.poll();
            case WORK -> node.stepped.work();
            case SHORT_WAIT -> pass(Duration.ofMillis(5L * step.pick()));
            case LONG_WAIT -> pass(Duration.ofSeconds(16));
            case CRASH -> {
                node.crashed = true;
                leaseAtRisk = true;
                nodes[step.pick() % 2] = new Node();
            }
            case REPLAY -> deadLetters().forEach(id -> node.store.admin().replay(id, "mail", ""));
            case DISCARD ->
                deadLetters().stream()
                        .limit(1)
                        .filter(id -> node.store.admin().discard(id, "mail", "given up"))
                        .forEach(resolved::add);
        }
    }

    private void pass(Duration time) {
        elapsed = elapsed.plus(time);
        leaseAtRisk |= elapsed.compareTo(Duration.ofSeconds(15)) >= 0;
    }

    private List<UUID> deadLetters() {
        return bench
                .database
                .column("SELECT event_id FROM outbox_delivery WHERE status = 'dead_letter' ORDER BY position")
                .stream()
                .map(UUID::fromString)
                .toList();
    }

    private Stalled begin(int pick) throws SQLException {
        List<EventRow> events = new ArrayList<>();
        for (int i = 0; i <= (pick % 9 == 0 ? 11 : pick % 5); i++) {
            int lane = (pick / 5 + i / 2) % 5;
            EventRow event =
                    Bench.event(lane % 2 == 0 ? null : "t", lane == 4 ? null : "k" + lane / 2, "e" + fired.size());
            List<UUID> after = Stream.concat(committed.stream(), events.stream())
                    .filter(earlier -> sameKey(earlier, event))
                    .map(EventRow::id)
                    .toList();
            fired.put(event.id(), new Expected(event, after));
            events.add(event);
        }
        return new Stalled(bench.begin(events), events);
    }

    private void end(Stalled transaction, boolean commit) throws SQLException {
        try (Connection connection = transaction.connection()) {
            if (commit) {
                connection.commit();
                committed.addAll(transaction.events());
                nodes[0].stepped.engine.woken(Set.of("mail"), null);
            } else {
                connection.rollback();
            }
        }
    }

    private String handle(Node node, StoredEvent event) throws Exception {
        if (node.crashed) {
            throw new IOException("A crashed node does nothing, and is never stepped again");
        }
        check(node, fired.get(event.id()));
        Call call = new Call(node, event, elapsed);
        inFlight.add(call);
        try {
            for (int steps = handlers.nextInt(3) * handlers.nextInt(5); steps > 0 && !script.isEmpty(); steps--) {
                perform(script.remove());
            }
        } catch (SQLException | RuntimeException e) {
            violations.add("the simulation failed: " + e);
        }
        inFlight.remove(call);
        switch (script.isEmpty() ? -1 : handlers.nextInt(12)) {
            case 0, 1 -> throw new IOException();
            case 2 -> throw new PermanentFailure("no");
            case 3 -> throw new RetryLater(Duration.ofMillis(200));
            default -> resolved.add(event.id());
        }
        return null;
    }

    private void check(Node node, Expected event) {
        EventRow row = event.row();
        if (!committed.contains(row)) {
            violations.add("phantom " + row);
        }
        if (arrived.add(row.id()) && !resolved.containsAll(event.after())) {
            violations.add("reordered " + row);
        }
        if (resolved.contains(row.id()) && !leaseAtRisk) {
            violations.add("duplicated with no crash or lost lease " + row);
        }
        for (Call other : inFlight) {
            boolean leaseHolds =
                    other.node() == node || elapsed.minus(other.since()).compareTo(SAFE_LEASE) < 0;
            if (sameKey(fired.get(other.event().id()).row(), row) && leaseHolds && !other.node().crashed) {
                violations.add("overlapping " + row);
            }
        }
    }

    private static boolean sameKey(EventRow a, EventRow b) {
        return a.key() != null && a.key().equals(b.key()) && Objects.equals(a.tenant(), b.tenant());
    }

    @Override
    public void close() {
        bench.close();
    }

    private final class Node {
        final List<Destination> destinations =
                List.of(Bench.destination("mail", settings, false, (event, attempt) -> handle(this, event)));
        final JdbcStore store = bench.store(destinations);
        final Stepper stepped = new Stepper(store, destinations, settings, Runnable::run, () -> elapsed.toNanos());
        boolean crashed;
    }
}
