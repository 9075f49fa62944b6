package dev.outboxee.timer.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.PermanentFailure;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Tracing;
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
    private final Tracing tracing;
    private final Predicate<Job> mayRetry;

    private @Nullable Throwable fromGuard;

    Attempt(Destination destination, List<Job> jobs, LongSupplier clock, Tracing tracing, Predicate<Job> mayRetry) {
        this.tracing = tracing;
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
                job.verdict = verdict;
            }
            outcomes.add(
                    verdict == null
                            ? Outcome.released(job.claim)
                            : verdict.outcome(destination.policy(), job.claim, random));
        }
        return outcomes;
    }

    @Override
    public void run() {
        List<Job> due = new ArrayList<>(jobs.size());
        List<Destination.Parcel> parcels = new ArrayList<>(jobs.size());
        List<Tracing.Span> spans = new ArrayList<>(jobs.size());
        for (Job job : jobs) {
            if (job.event == null) {
                job.verdict = new Verdict(
                        null, new PermanentFailure("The event has been erased, or its row is missing"), false);
            } else if (job.verdict == null || (job.verdict.worthAQuickRetry() && mayRetry.test(job))) {
                due.add(job);
                int attempt = job.claim.attempts() + 1;
                Tracing.Span span = tracing.attempt(destination.name(), job.event, attempt);
                spans.add(span);
                parcels.add(new Destination.Parcel(job.event.withTrace(span.context()), attempt));
            }
        }
        if (!due.isEmpty() && call(due, parcels, spans)) {
            throw new Guard.TransientFault();
        }
    }

    /** Returns whether a quick retry might help any of them. */
    private boolean call(List<Job> due, List<Destination.Parcel> parcels, List<Tracing.Span> spans) {
        List<? extends Future<@Nullable String>> results;
        // A batch belongs to no one trace.
        Runnable leave = spans.size() == 1 ? spans.get(0).enter() : () -> {};
        try {
            results = destination.receiver().receiveAll(parcels);
        } catch (Throwable e) {
            results = Collections.nCopies(due.size(), CompletableFuture.<@Nullable String>failedFuture(e));
        } finally {
            leave.run();
        }
        boolean again = false;
        for (int i = 0; i < due.size(); i++) {
            Verdict verdict = await(results.get(i), due.get(i));
            due.get(i).verdict = verdict;
            spans.get(i).end(verdict.reason());
            again |= verdict.worthAQuickRetry();
        }
        return again;
    }

    private Verdict await(Future<@Nullable String> result, Job job) {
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
        return new Verdict(null, failure, clock.getAsLong() >= job.deadline);
    }
}
