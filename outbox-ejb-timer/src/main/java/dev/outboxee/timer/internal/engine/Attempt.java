package dev.outboxee.timer.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.PermanentFailure;
import dev.outboxee.spi.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One call of a receiver with one job or a batch, quick retry included. It runs on a worker, with no lock. */
final class Attempt implements Runnable {
    private final Destination destination;
    private final List<Job> jobs;
    private final LongSupplier clock;
    private final Predicate<Job> mayRetry;

    private @Nullable Throwable fromGuard;

    Attempt(Destination destination, List<Job> jobs, LongSupplier clock, Predicate<Job> mayRetry) {
        this.destination = destination;
        this.jobs = jobs;
        this.clock = clock;
        this.mayRetry = mayRetry;
    }

    /** What the receiver did decides, whatever the guard throws: one that returned late has still delivered. */
    List<Outcome> through(Guard guard, DoubleSupplier random) {
        try {
            guard.call(this);
        } catch (Guard.TransientFault e) {
            // Each job has its own verdict.
        } catch (RuntimeException | Error e) {
            fromGuard = e;
        }
        List<Outcome> outcomes = new ArrayList<>(jobs.size());
        for (Job job : jobs) {
            Verdict verdict = job.verdict;
            if (verdict != null && fromGuard != null) {
                verdict = new Verdict(verdict.receipt(), verdict.failure(), true);
            }
            outcomes.add(
                    verdict == null
                            ? Outcome.released(job.claim)
                            : verdict.outcome(destination.policy(), job.claim, random));
        }
        return outcomes;
    }

    /** Why the job failed or the guard refused it. */
    @Nullable
    Throwable failure(Job job) {
        return job.verdict == null ? fromGuard : job.verdict.failure();
    }

    @Override
    public void run() {
        List<Job> due = new ArrayList<>(jobs.size());
        List<Destination.Parcel> parcels = new ArrayList<>(jobs.size());
        for (Job job : jobs) {
            if (job.event == null) {
                job.verdict = new Verdict(null, new PermanentFailure("The event's row is missing"), false);
            } else if (job.verdict == null || (job.verdict.worthAQuickRetry() && mayRetry.test(job))) {
                due.add(job);
                parcels.add(new Destination.Parcel(job.event, job.claim.attempts() + 1));
            }
        }
        if (!due.isEmpty() && call(due, parcels)) {
            throw new Guard.TransientFault();
        }
    }

    /** Returns whether a quick retry might help any of them. */
    private boolean call(List<Job> due, List<Destination.Parcel> parcels) {
        long start = clock.getAsLong();
        List<? extends Future<@Nullable String>> results;
        try {
            results = destination.receiver().receiveAll(parcels);
        } catch (Throwable e) {
            results = Collections.nCopies(due.size(), CompletableFuture.<@Nullable String>failedFuture(e));
        }
        boolean again = false;
        for (int i = 0; i < due.size(); i++) {
            Verdict verdict = await(results.get(i), start);
            due.get(i).verdict = verdict;
            again |= verdict.worthAQuickRetry();
        }
        return again;
    }

    private Verdict await(Future<@Nullable String> result, long start) {
        Throwable failure;
        try {
            return new Verdict(result.get(), null, false);
        } catch (ExecutionException e) {
            failure = requireNonNullElse(e.getCause(), e);
        } catch (InterruptedException e) {
            // So that the rest of the batch is not waited for either.
            Thread.currentThread().interrupt();
            failure = e;
        } catch (RuntimeException e) {
            failure = e;
        }
        return new Verdict(
                null,
                failure,
                clock.getAsLong() - start >= destination.policy().timeout().toNanos());
    }
}
