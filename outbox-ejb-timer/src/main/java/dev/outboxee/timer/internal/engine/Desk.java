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
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** One destination's work on this node: what waits, what runs, and what has finished but is not yet recorded. */
final class Desk {
    /** Claimed work that has not started by then is handed back, so that other nodes, tenants and keys can go on. */
    private static final long STALE = TimeUnit.MILLISECONDS.toNanos(400);

    /** How long an interrupted handler has to return before its timeout is recorded without it. */
    private static final long GRACE = TimeUnit.SECONDS.toNanos(2);

    private static final long STALL_CHECK = TimeUnit.MILLISECONDS.toNanos(5);

    final Destination destination;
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

    private final Tally busy = new Tally();
    private final Tally abandoned = new Tally();
    private final Workers workers;
    private final DoubleSupplier random;
    private final FailureLog log;
    private final long lease;
    private long countedBytes;

    Desk(Destination destination, Workers workers, DoubleSupplier random) {
        this.destination = destination;
        this.workers = workers;
        this.random = random;
        this.log = new FailureLog(destination.name());
        this.lease = destination.policy().rules().lease().toNanos();
    }

    int slots() {
        return workers.slots(destination, busy.total());
    }

    private int slots(long tenant) {
        int slots = slots();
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
                slots(tenant),
                busy.of(tenant),
                abandoned.of(tenant),
                backlog.waiting().of(tenant),
                breakers.limit(tenant, now));
    }

    private int room(int slots, int taken, int stuck, int waiting, int breakerLimit) {
        int usable = slots - stuck;
        int held = taken - stuck + waiting;
        // Permits are spent on claiming, so work that has them should not then wait.
        int ahead = pace.ahead(destination.policy().rules().rateLimited() ? 1 : usable);
        return usable <= 0 ? 0 : Math.min(usable + ahead, breakerLimit) - held;
    }

    long byteRoom() {
        countBytes();
        return workers.bytes(countedBytes);
    }

    void add(List<Claim> claims, Map<UUID, StoredEvent> events, long askedAt, long now) {
        backlog.add(claims, events, destination.policy().rules(), askedAt + lease, now);
        countBytes();
    }

    boolean canStart() {
        return busy.total() < slots() && backlog.hasReady(this::hasSlot);
    }

    /** Gives the calling thread a job, unless no job may start. */
    @Nullable
    Job start(long now) {
        while (busy.total() < slots()) {
            Job job = backlog.poll(this::hasSlot);
            if (job == null) {
                break;
            }
            if (leaseHolds(job, now)
                    && breakers.limit(job.tenant(), now) > busy.of(job.tenant()) - abandoned.of(job.tenant())) {
                job.worker = Thread.currentThread();
                job.startedAt = now;
                job.deadline = now + destination.policy().timeout().toNanos();
                running.add(job);
                busy.add(job.tenant(), 1);
                workers.add(destination, 1);
                return job;
            }
            finished(Outcome.released(job.claim));
            backlog.drop(job);
        }
        return null;
    }

    /** Whether a quick second try may follow. It would need a permit of its own, so a rate limit rules it out. */
    boolean retry(Job job, long now) {
        boolean allowed = job.worker != null
                && leaseHolds(job, now)
                && breakers.closed(job.tenant(), now)
                && !destination.policy().rules().rateLimited();
        if (allowed) {
            job.deadline = now + destination.policy().timeout().toNanos();
        }
        return allowed;
    }

    void finish(Job job, Outcome outcome, @Nullable Throwable failure, long now) {
        running.remove(job);
        busy.add(job.tenant(), -1);
        workers.add(destination, -1);
        pace.took(now - job.startedAt);
        if (job.abandoned) {
            abandoned.add(job.tenant(), -1);
        } else {
            settle(job, outcome, failure, now);
        }
    }

    /** Hands back stale work and enforces timeouts, which must hold with Fault Tolerance off. Returns when to call again. */
    long supervise(long now) {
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
                settle(job, Attempt.failed(destination.policy(), job.claim, error, random), null, now);
            }
            if (!job.abandoned) {
                next = Math.min(next, now < job.deadline ? job.deadline : job.deadline + GRACE);
            }
        }
        return next;
    }

    /** When the job's lease should be extended: once a third of it has gone. */
    long renewalTime(Job job) {
        return job.abandoned || job.leaseLost ? Engine.NEVER : job.leaseEnd - lease * 2 / 3;
    }

    /** Whether nothing is waiting or running that will give an outcome. */
    boolean quiet() {
        return backlog.size() == 0 && busy.total() == abandoned.total();
    }

    private void settle(Job job, Outcome outcome, @Nullable Throwable failure, long now) {
        finished(outcome);
        if (outcome.kind() == Kind.DELIVERED) {
            breakers.succeeded(job.tenant());
            backlog.proceed(job);
            return;
        }
        backlog.drop(job);
        if (outcome.kind() == Kind.FAILED) {
            probeAt = Math.min(probeAt, breakers.failed(job.claim, now));
        }
        log.report(outcome, failure, now);
    }

    private void finished(Outcome outcome) {
        outcomes.add(outcome);
    }

    private boolean hasSlot(long tenant) {
        return busy.of(tenant) < slots(tenant);
    }

    private boolean leaseHolds(Job job, long now) {
        return !job.leaseLost && now < job.leaseEnd - lease / 4;
    }

    private void countBytes() {
        workers.waitingBytes += backlog.bytes() - countedBytes;
        countedBytes = backlog.bytes();
    }
}
