package dev.outboxee.timer.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Rules;
import dev.outboxee.spi.StoredEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A destination's claimed deliveries that have not started. Tenants take turns, and so do a tenant's keys. */
final class Backlog {

    /** Deliveries that go one after another: those of one key, or a single unordered one. */
    static final class Run {
        private final Deque<Job> jobs = new ArrayDeque<>(1);
        private final Batch batch;

        private Run(Batch batch) {
            this.batch = batch;
        }
    }

    private static final class Batch {
        final List<Run> runs = new ArrayList<>();
        final long arrivedAt;
        int waiting;

        Batch(long arrivedAt) {
            this.arrivedAt = arrivedAt;
        }
    }

    private final Deque<Batch> batches = new ArrayDeque<>();

    /** The runs that could start, by tenant, in the order of the tenants' turns. */
    private final Map<Long, Deque<Run>> ready = new LinkedHashMap<>();

    private final Tally waiting = new Tally();
    private final Consumer<Job> release;
    private long bytes;

    Backlog(Consumer<Job> release) {
        this.release = release;
    }

    Tally waiting() {
        return waiting;
    }

    int size() {
        return waiting.total();
    }

    long bytes() {
        return bytes;
    }

    void add(List<Claim> claims, Map<UUID, StoredEvent> events, Rules rules, long leaseEnd, long now) {
        Batch batch = new Batch(now);
        batches.add(batch);
        Run run = null;
        for (Claim claim : claims) {
            if (run == null
                    || !rules.orders(claim.lane())
                    || !claim.lane().equals(run.jobs.getLast().claim.lane())) {
                run = new Run(batch);
                batch.runs.add(run);
                enqueue(claim.lane().tenant(), run);
            }
            Job job = new Job(claim, events.get(claim.eventId()), run, leaseEnd, now);
            run.jobs.add(job);
            count(job, 1);
        }
    }

    boolean hasReady(LongPredicate tenantHasSlot) {
        return next(tenantHasSlot) != null;
    }

    private @Nullable Long next(LongPredicate tenantHasSlot) {
        for (Long tenant : ready.keySet()) {
            if (tenantHasSlot.test(tenant)) {
                return tenant;
            }
        }
        return null;
    }

    /** The next job of the next tenant that has a slot. The rest of its run waits for {@link #proceed} or {@link #drop}. */
    @Nullable
    Job poll(LongPredicate tenantHasSlot) {
        Long tenant = next(tenantHasSlot);
        if (tenant == null) {
            return null;
        }
        Deque<Run> runs = requireNonNull(ready.remove(tenant));
        Job job = runs.removeFirst().jobs.removeFirst();
        if (!runs.isEmpty()) {
            ready.put(tenant, runs);
        }
        count(job, -1);
        return job;
    }

    /** Lets the deliveries behind a delivered job go. */
    void proceed(Job job) {
        if (!job.run.jobs.isEmpty()) {
            enqueue(job.tenant(), job.run);
        }
    }

    /** Releases the deliveries behind a job that was not delivered. */
    void drop(Job job) {
        drop(job.run);
    }

    /** Releases everything that arrived by then, and says whether there was anything. */
    boolean dropArrivedBy(long time) {
        int before = size();
        while (oldestArrival() <= time && !batches.isEmpty()) {
            batches.removeFirst().runs.forEach(this::drop);
        }
        if (size() < before) {
            ready.values().forEach(runs -> runs.removeIf(run -> run.jobs.isEmpty()));
            ready.values().removeIf(Deque::isEmpty);
        }
        return size() < before;
    }

    long oldestArrival() {
        while (!batches.isEmpty() && batches.getFirst().waiting == 0) {
            batches.removeFirst();
        }
        return batches.isEmpty() ? Engine.NEVER : batches.getFirst().arrivedAt;
    }

    private void drop(Run run) {
        for (Job job = run.jobs.poll(); job != null; job = run.jobs.poll()) {
            count(job, -1);
            release.accept(job);
        }
    }

    private void enqueue(long tenant, Run run) {
        ready.computeIfAbsent(tenant, key -> new ArrayDeque<>(1)).add(run);
    }

    private void count(Job job, int change) {
        waiting.add(job.tenant(), change);
        job.run.batch.waiting += change;
        bytes += (long) change * job.claim.bytes();
    }
}
