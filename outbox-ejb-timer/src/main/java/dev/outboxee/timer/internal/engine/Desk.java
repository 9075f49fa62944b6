package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outcome.Kind;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.StoredEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** One destination's work on this node: what waits, what runs, and what has finished but is not yet recorded. */
final class Desk {
    /** Claimed work that has not started by then is handed back, so that other nodes, tenants and keys can go on. */
    private static final long STALE = TimeUnit.MILLISECONDS.toNanos(400);

    /** How long an interrupted handler has to return before its timeout is recorded without it. */
    private static final long GRACE = TimeUnit.SECONDS.toNanos(2);

    private static final long STALL_CHECK = TimeUnit.MILLISECONDS.toNanos(5);

    /** The most payload bytes that a batch goes on filling to. */
    private static final int BATCH_BYTES = 1 << 20;

    /** Replaced when a registered destination changes. */
    volatile Destination destination;

    final Backlog backlog = new Backlog(job -> finished(Outcome.released(job.claim)));
    final Pace pace = new Pace();
    final Breakers breakers = new Breakers();

    /** Abandoned jobs stay here, and keep their slots and keys, until their handlers return. */
    final Set<Job> running = Collections.newSetFromMap(new IdentityHashMap<>());

    final List<Outcome> outcomes = new ArrayList<>();

    /** When an open breaker next allows a probe. */
    long probeAt = Engine.NEVER;

    /** Whether a worker has been asked for and has not yet arrived. */
    boolean workerComing;

    /** How many outcomes ask for a pause and are not yet recorded. Until they are, nothing starts. */
    int pausing;

    /** Whether an operator has limited the rate. */
    boolean throttled;

    private final Tally busy = new Tally();
    private final Tally abandoned = new Tally();
    private final Workers workers;
    private final DoubleSupplier random;
    private int calls;
    private long countedBytes;

    Desk(Destination destination, Workers workers, DoubleSupplier random) {
        this.destination = destination;
        this.workers = workers;
        this.random = random;
    }

    /** How many deliveries may run, counting each call that could still start as a full batch. */
    int slots() {
        return busy.total()
                + (workers.slots(destination, calls) - calls)
                        * destination.receiver().batchSize();
    }

    private int slots(long tenant, int slots) {
        int limit = destination.policy().tenantConcurrency();
        if (tenant == Lane.NO_TENANT) {
            return slots;
        }
        return limit > 0 ? Math.min(slots, limit) : Workers.half(slots - busy.total() + busy.of(tenant));
    }

    /** How many more deliveries may be claimed. */
    int room(long now) {
        return room(slots(), busy.total(), abandoned.total(), backlog.size(), breakers.limit(now));
    }

    int room(long tenant, long now) {
        return room(
                slots(tenant, slots()),
                busy.of(tenant),
                abandoned.of(tenant),
                backlog.waiting().of(tenant),
                breakers.limit(tenant, now));
    }

    private int room(int slots, int taken, int stuck, int waiting, int breakerLimit) {
        int usable = slots - stuck;
        int held = taken - stuck + waiting;
        // Permits are spent on claiming, so work that has them should not then wait.
        int ahead = pace.ahead(rateLimited() ? 1 : usable);
        return usable <= 0 ? 0 : Math.min(usable + ahead, breakerLimit) - held;
    }

    long byteRoom() {
        countBytes();
        return workers.bytes(countedBytes);
    }

    void add(List<Claim> claims, Map<UUID, StoredEvent> events, long askedAt, long now) {
        backlog.add(claims, events, destination.policy().rules(), askedAt + lease(), now);
        countBytes();
    }

    boolean canStart() {
        return busy.total() < slots() && backlog.hasReady(tenant -> hasSlot(tenant, slots()));
    }

    /** Gives the calling thread the jobs of one call, which are none if no job may start. */
    List<Job> start(long now) {
        List<Job> jobs = new ArrayList<>(1);
        int slots = slots();
        int most = Math.min(slots - busy.total(), destination.receiver().batchSize());
        for (long bytes = 0; jobs.size() < most && bytes < BATCH_BYTES; ) {

            Job job = backlog.poll(tenant -> hasSlot(tenant, slots));
            if (job == null) {
                break;
            }
            if (pausing == 0
                    && leaseHolds(job, now)
                    && breakers.limit(job.tenant(), now) > busy.of(job.tenant()) - abandoned.of(job.tenant())) {
                job.worker = Thread.currentThread();
                job.startedAt = now;
                job.deadline = now + destination.policy().timeout().toNanos();
                running.add(job);
                busy.add(job.tenant(), 1);
                jobs.add(job);
                bytes += job.claim.bytes();
            } else {
                finished(Outcome.released(job.claim));
                backlog.drop(job);
            }
        }
        if (!jobs.isEmpty()) {
            countCalls(1);
        }
        return jobs;
    }

    void callEnded(long nanos) {
        countCalls(-1);
        pace.took(nanos);
    }

    private void countCalls(int change) {
        calls += change;
        workers.add(destination, change);
    }

    /** Whether a quick second try may follow. It would need a permit of its own, so a rate limit rules it out. */
    boolean retry(Job job, long now) {
        boolean allowed = job.worker != null
                && pausing == 0
                && leaseHolds(job, now)
                && breakers.closed(job.tenant(), now)
                && !rateLimited();
        if (allowed) {
            job.deadline = now + destination.policy().timeout().toNanos();
        }
        return allowed;
    }

    void finish(Job job, Outcome outcome, long now) {
        running.remove(job);
        busy.add(job.tenant(), -1);

        if (job.abandoned) {
            abandoned.add(job.tenant(), -1);
        } else {
            settle(job, outcome, now);
        }
    }

    /** Hands back stale work and enforces timeouts, which must hold with Fault Tolerance off. Returns when to call again. */
    long supervise(long now, Consumer<Report> timedOut) {
        if (backlog.dropArrivedBy(now - STALE)) {
            pace.forget();
        }
        countBytes();
        long next =
                backlog.size() == 0 ? Engine.NEVER : canStart() ? now + STALL_CHECK : backlog.oldestArrival() + STALE;
        for (Job job : running) {
            if (now >= job.deadline) {
                job.interrupt();
            }
            if (now >= job.deadline + GRACE && !job.abandoned) {
                job.abandoned = true;
                abandoned.add(job.tenant(), 1);
                String error = "Timed out after "
                        + Settings.format(destination.policy().timeout()) + ", and the handler ignored its interrupt";
                Outcome outcome = Verdict.failed(destination.policy(), job.claim, error, random);
                settle(job, outcome, now);
                timedOut.accept(Report.of(destination.name(), job, outcome, null, now));
            }
            if (!job.abandoned) {
                next = Math.min(next, now < job.deadline ? job.deadline : job.deadline + GRACE);
            }
        }
        return next;
    }

    /** When the job's lease should be extended: once a third of it has gone. */
    long renewalTime(Job job) {
        return job.abandoned || job.leaseLost ? Engine.NEVER : job.leaseEnd - lease() * 2 / 3;
    }

    /** Whether nothing is waiting or running that will give an outcome. */
    boolean quiet() {
        return backlog.size() == 0 && busy.total() == abandoned.total();
    }

    private void settle(Job job, Outcome outcome, long now) {
        finished(outcome);
        if (outcome.kind() == Kind.DELIVERED) {
            breakers.succeeded(job.tenant());
        }
        if (outcome.kind().finishes()) {
            backlog.proceed(job);
            return;
        }
        backlog.drop(job);
        if (!outcome.pause().isZero()) {
            pausing++;
            backlog.dropArrivedBy(now);
        }
        if (outcome.kind() == Kind.FAILED) {
            probeAt = Math.min(probeAt, breakers.failed(job.claim, now));
        }
    }

    private void finished(Outcome outcome) {
        outcomes.add(outcome);
    }

    private boolean hasSlot(long tenant, int slots) {
        return busy.of(tenant) < slots(tenant, slots);
    }

    private boolean leaseHolds(Job job, long now) {
        return !job.leaseLost && now < job.leaseEnd - lease() / 4;
    }

    private boolean rateLimited() {
        return throttled || destination.policy().rules().rateLimited();
    }

    private long lease() {
        return destination.policy().rules().lease().toNanos();
    }

    private void countBytes() {
        workers.waitingBytes += backlog.bytes() - countedBytes;
        countedBytes = backlog.bytes();
    }
}
