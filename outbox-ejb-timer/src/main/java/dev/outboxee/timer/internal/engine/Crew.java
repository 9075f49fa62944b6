package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Outcome;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The worker threads: each takes jobs from one destination's {@link Desk} for as long as there are any. */
final class Crew {
    static final long AFTER_REFUSAL = TimeUnit.MILLISECONDS.toNanos(50);

    private final Object lock;
    private final Engine.Environment environment;
    private final LongSupplier clock;
    private final BooleanSupplier open;
    private final Runnable signal;
    private final AttemptLog log = new AttemptLog();

    /**
     * Makes a crew with no threads yet.
     *
     * @param open whether new work may start
     * @param signal has the engine take another step
     */
    Crew(Object lock, Engine.Environment environment, LongSupplier clock, BooleanSupplier open, Runnable signal) {
        this.lock = lock;
        this.environment = environment;
        this.clock = clock;
        this.open = open;
        this.signal = signal;
    }

    /** Calls one worker at a time, under the lock. Each that finds more to do calls the next. */
    void call(Channel channel) {
        if (!channel.desk.workerComing && open.getAsBoolean() && channel.desk.canStart()) {
            try {
                environment.threads().execute(() -> work(channel));
                channel.desk.workerComing = true;
            } catch (RuntimeException | Error e) {
                log.noThread(channel.desk.destination.name(), e, clock.getAsLong());
            }
        }
    }

    private void work(Channel channel) {
        Desk desk = channel.desk;
        List<Job> jobs;
        synchronized (lock) {
            desk.workerComing = false;
            jobs = next(channel, clock.getAsLong());
        }
        while (!jobs.isEmpty()) {
            Attempt attempt = new Attempt(
                    desk.destination, jobs, clock, environment.monitor().tracing(), job -> {
                        synchronized (lock) {
                            return open.getAsBoolean() && desk.retry(job, clock.getAsLong());
                        }
                    });
            List<Outcome> outcomes = attempt.through(environment.guard(), environment.random());
            List<Job> ended = jobs;
            long now;
            synchronized (lock) {
                now = clock.getAsLong();
                // An interrupt that was meant for this call must not reach the next.
                Thread.interrupted();
                desk.callEnded(now - ended.get(0).startedAt);
                for (int i = 0; i < ended.size(); i++) {
                    outcomes.set(i, finish(channel, ended.get(i), outcomes.get(i), now));
                }
                jobs = next(channel, now);
            }
            for (int i = 0; i < ended.size(); i++) {
                Job job = ended.get(i);
                if (!job.abandoned) {
                    report(Report.of(desk.destination.name(), job, outcomes.get(i), job.verdict, now));
                }
            }
        }
    }

    /** Never throws: the worker already has its next jobs. */
    void report(Report report) {
        try {
            log.log(report, clock.getAsLong());
            environment.monitor().attempted(report);
        } catch (RuntimeException e) {
            Engine.LOG.log(Level.DEBUG, "An attempt could not be reported", e);
        }
    }

    /** Returns the outcome as it will be recorded. */
    private Outcome finish(Channel channel, Job job, Outcome outcome, long now) {
        // A failure during shutdown may be the shutdown's doing.
        boolean spared = !open.getAsBoolean()
                && outcome.pause().isZero()
                && !outcome.kind().finishes()
                && outcome.kind() != Outcome.Kind.DEFERRED;
        Outcome recorded = spared ? Outcome.released(job.claim) : outcome;
        channel.desk.finish(job, recorded, now);
        if (job.abandoned) {
            channel.wake();
        }
        if (outcome.kind() == Outcome.Kind.RELEASED) {
            channel.desk.backlog.dropArrivedBy(now);
            channel.pause(now + AFTER_REFUSAL);
        }
        return recorded;
    }

    private List<Job> next(Channel channel, long now) {
        Desk desk = channel.desk;
        List<Job> jobs = open.getAsBoolean() ? desk.start(now) : List.of();
        if (!jobs.isEmpty() && desk.pace.worthAnotherThread(desk.backlog.size(), desk.running.size())) {
            call(channel);
        }
        if (jobs.isEmpty() || channel.needsAttention()) {
            signal.run();
        }
        return jobs;
    }
}
