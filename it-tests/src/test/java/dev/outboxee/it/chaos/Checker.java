package dev.outboxee.it.chaos;

import dev.outboxee.it.chaos.Journal.Kind;
import dev.outboxee.it.chaos.Journal.Line;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares the committed business rows with the journal. It reads none of the outbox's tables. */
final class Checker {
    /** A thread that had checked its lease just before its node froze makes its call this soon after the thaw. */
    private static final long THAW_MILLIS = 1000;

    /** A committed entry: the {@code number}th of its account. */
    record Entry(int account, int number) {}

    /**
     * The findings.
     *
     * @param reordered first calls that began before their predecessor had succeeded
     * @param duplicated calls after a success
     * @param unexplainedDuplicates those where no fault can have kept the last success from being recorded
     * @param overlapping calls that began while another of their key was running
     * @param unexplainedOverlaps those where neither call was on a frozen node, which has lost its lease
     */
    record Report(
            int events,
            int faults,
            int lost,
            int phantom,
            int reordered,
            int duplicated,
            int unexplainedDuplicates,
            int overlapping,
            int unexplainedOverlaps) {}

    private record Fault(long process, long from, long to) {}

    private final Map<Long, Entry> committed;
    private final List<Line> journal;
    private final long leaseMillis;
    private final List<Fault> faults = new ArrayList<>();
    private int lost;
    private int phantom;
    private int reordered;
    private int duplicated;
    private int unexplainedDuplicates;
    private int overlapping;
    private int unexplainedOverlaps;

    Checker(Map<Long, Entry> committed, List<Line> journal, Duration lease) {
        this.committed = committed;
        this.journal = journal;
        this.leaseMillis = lease.toMillis();
    }

    Report check(List<String> destinations) {
        long from = 0;
        for (Line line : journal) {
            if (line.kind() == Kind.FAULT) {
                from = line.millis();
            } else if (line.kind() == Kind.DEAD || line.kind() == Kind.MENDED) {
                faults.add(new Fault(line.process(), from, line.millis()));
            }
        }
        destinations.forEach(this::check);
        return new Report(
                committed.size(),
                faults.size(),
                lost,
                phantom,
                reordered,
                duplicated,
                unexplainedDuplicates,
                overlapping,
                unexplainedOverlaps);
    }

    private void check(String destination) {
        Set<Entry> started = new HashSet<>();
        Map<Entry, Line> succeeded = new HashMap<>();
        Map<Integer, List<Line>> running = new HashMap<>();
        for (Line line : journal) {
            if (line.kind() == Kind.DEAD) {
                running.values().forEach(calls -> calls.removeIf(call -> call.process() == line.process()));
            }
            if (!line.destination().equals(destination)) {
                continue;
            }
            Entry entry = committed.get(line.entry());
            if (entry == null) {
                phantom += line.kind() == Kind.START ? 1 : 0;
                continue;
            }
            List<Line> calls = running.computeIfAbsent(entry.account(), account -> new ArrayList<>());
            if (line.kind() != Kind.START) {
                calls.removeIf(call -> call.process() == line.process() && call.thread() == line.thread());
                if (line.kind() == Kind.DONE) {
                    succeeded.put(entry, line);
                }
                continue;
            }
            if (started.add(entry)
                    && entry.number() > 1
                    && !succeeded.containsKey(new Entry(entry.account(), entry.number() - 1))) {
                reordered++;
            }
            if (succeeded.containsKey(entry)) {
                duplicated++;
                unexplainedDuplicates += mayBeUnrecorded(succeeded.get(entry)) || frozen(line, line) ? 0 : 1;
            }
            if (!calls.isEmpty()) {
                overlapping++;
                unexplainedOverlaps +=
                        frozen(line, line) || calls.stream().allMatch(call -> frozen(call, line)) ? 0 : 1;
            }
            calls.add(line);
        }
        lost += committed.size() - succeeded.size();
    }

    private boolean mayBeUnrecorded(Line success) {
        return faults.stream()
                .anyMatch(fault -> (fault.process() == success.process() || fault.process() == Journal.EVERYONE)
                        && success.millis() >= fault.from() - leaseMillis
                        && success.millis() <= fault.to() + THAW_MILLIS);
    }

    /** Whether the call's node was frozen between about its start and that moment. */
    private boolean frozen(Line call, Line moment) {
        return faults.stream()
                .anyMatch(fault -> fault.process() == call.process()
                        && moment.millis() >= fault.from()
                        && call.millis() <= fault.to() + THAW_MILLIS);
    }
}
