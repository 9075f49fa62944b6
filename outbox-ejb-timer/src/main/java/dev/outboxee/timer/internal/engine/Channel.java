package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Reply;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides when one destination's {@link Desk} is worth a trip to the store, and what to ask for. */
final class Channel {
    /** How long an outcome may wait for others to be recorded with. */
    private static final long LINGER = TimeUnit.MILLISECONDS.toNanos(10);

    /** The pause after an exchange that has caught up with a stream is this many times as long as it took. */
    private static final int REST = 8;

    final Desk desk;

    private final Workers workers;
    private final Object lock;

    /** Whether a claim might find something. */
    private boolean wanted = true;

    private boolean changed;
    private long recordBy = Engine.NEVER;
    private long dueAt;
    private long permitAt = Engine.NEVER;
    private long pausedUntil;

    Channel(Desk desk, Workers workers, Object lock) {
        this.desk = desk;
        this.workers = workers;
        this.lock = lock;
    }

    /** Notes that something may have become claimable, and says whether that is news to {@link #plan}. */
    boolean wake() {
        boolean news = !wanted;
        wanted = true;
        changed = true;
        return news;
    }

    void dueIn(@Nullable Duration wait, long now) {
        if (wait != null) {

            dueAt = Math.min(dueAt, after(wait, now));
        }
    }

    /** Anything more than a day off is left to a later poll, and could overflow. */
    private static long after(Duration wait, long now) {
        return now + (wait.isNegative() ? 0 : wait.toDays() > 0 ? TimeUnit.DAYS.toNanos(1) : wait.toNanos());
    }

    void reconfigure(Destination changed, long now) {
        desk.destination = changed;
        desk.backlog.dropArrivedBy(now);
        desk.breakers.reset();
        dueAt = now;
        wake();
    }

    void pause(long until) {
        pausedUntil = until;
    }

    /** Whether the desk has changed in a way that {@link #plan} should see before its timer. */
    boolean needsAttention() {
        return (recordBy == Engine.NEVER && !desk.outcomes.isEmpty())
                || desk.quiet()
                || desk.pausing > 0
                || (wanted && runningLow());
    }

    /** The next exchange, or null if none is worth it yet. What it takes from the desk, {@link #undo} puts back. */
    @Nullable
    Exchange plan(long now, boolean claiming) {
        if (now >= Math.min(permitAt, desk.probeAt)) {
            permitAt = Engine.NEVER;
            desk.probeAt = Engine.NEVER;
            wake();
        }
        boolean outcomes = !desk.outcomes.isEmpty();
        recordBy = !outcomes ? Engine.NEVER : desk.quiet() || desk.pausing > 0 ? now : Math.min(recordBy, now + LINGER);
        if (now < pausedUntil) {
            return null;
        }
        boolean promote = claiming && now >= dueAt;
        boolean room = claiming && desk.room(now) > 0 && desk.byteRoom() > 0;
        if (!promote && now < recordBy && now < renewalTime() && !(wanted && room && runningLow())) {
            return null;
        }
        if (promote || outcomes) {
            wake();
        }
        List<Outcome> finished = List.copyOf(desk.outcomes);
        List<Claim> renewals = desk.running.stream()
                .filter(job -> now >= desk.renewalTime(job))
                .map(job -> job.claim)
                .toList();
        Demand demand = wanted && room ? demand(finished, now) : null;
        desk.outcomes.clear();
        recordBy = Engine.NEVER;
        dueAt = promote ? Engine.NEVER : dueAt;
        wanted &= demand == null;
        changed &= demand == null;
        return new Exchange(
                desk.destination.name(),
                desk.destination.revision(),
                desk.destination.policy().rules(),
                finished,
                renewals,
                promote,
                demand);
    }

    /** When {@link #plan} may have something new to say, if nothing else happens. */
    long nextPlan(long now, boolean claiming) {
        long next = Math.min(Math.min(recordBy, renewalTime()), Math.min(permitAt, desk.probeAt));
        next = claiming ? Math.min(next, dueAt) : next;
        return now < pausedUntil ? pausedUntil : next;
    }

    void undo(Exchange exchange, long now) {
        desk.outcomes.addAll(0, exchange.outcomes());
        recordBy = now;
        dueAt = exchange.promote() ? now : dueAt;
        wake();
    }

    void accept(Exchange exchange, Reply reply, long askedAt, long now) {
        wanted |= reply.more();
        if (reply.claims().size() > 1 && !reply.more()) {
            // Events come faster than exchanges. Back to back, those would take the database from the producers.
            pausedUntil = Math.max(pausedUntil, now + Math.min(LINGER, REST * (now - askedAt)));
        }
        desk.throttled = reply.throttled();
        dueIn(reply.dueIn(), now);
        if (reply.throttledFor() != null) {
            permitAt = Math.min(permitAt, after(reply.throttledFor(), now));
        }
        for (Outcome outcome : exchange.outcomes()) {
            dueIn(outcome.delay(), now);
            desk.pausing -= outcome.pause().isZero() ? 0 : 1;
        }
        if (recordsSuspect(exchange.outcomes())) {
            workers.suspect = null;
        }
        reply.claims().stream().filter(Claim::suspect).forEach(claim -> workers.suspect = claim);
        for (Job job : desk.running) {
            if (reply.lost().contains(job.claim)) {
                job.leaseLost = true;
            } else if (exchange.renewals().contains(job.claim)) {
                job.leaseEnd = askedAt + exchange.rules().lease().toNanos();
            }
        }
    }

    private Demand demand(List<Outcome> finished, long now) {
        return new Demand(
                desk.room(now),
                desk.byteRoom(),
                1 + desk.pace.ahead(1),
                tenant -> {
                    synchronized (lock) {
                        return desk.room(tenant, now);
                    }
                },
                tenant -> {
                    synchronized (lock) {
                        return desk.breakers.allowsRetries(tenant, now);
                    }
                },
                desk.destination.versions(),
                desk.running.stream().map(job -> job.claim).toList(),
                workers.suspect == null || recordsSuspect(finished),
                changed);
    }

    private boolean recordsSuspect(List<Outcome> outcomes) {
        Claim suspect = workers.suspect;
        return suspect != null
                && outcomes.stream().anyMatch(outcome -> outcome.claim().equals(suspect));
    }

    private boolean runningLow() {
        return desk.backlog.size() <= desk.pace.ahead(desk.slots()) / 2
                || (!desk.canStart() && desk.running.size() < desk.slots());
    }

    private long renewalTime() {
        long earliest = Engine.NEVER;
        for (Job job : desk.running) {
            earliest = Math.min(earliest, desk.renewalTime(job));
        }
        return earliest;
    }
}
