package dev.outboxee.timer.internal.engine;

import dev.outboxee.PermanentFailure;
import dev.outboxee.RetryLater;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Text;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt at a delivery, quick retry included, from the guard to its outcome. It runs on a worker, with no lock. */
final class Attempt implements Runnable {
    private static final Duration SHORTEST_DEFERRAL = Duration.ofMillis(10);
    private static final Duration LONGEST_DEFERRAL = Duration.ofDays(365);
    private static final int MOST_CAUSES = 8;

    private final Destination destination;
    private final Job job;
    private final LongSupplier clock;
    private final BooleanSupplier mayRetry;
    private boolean tried;
    private boolean timedOut;
    private @Nullable String receipt;
    private @Nullable Throwable failure;

    Attempt(Destination destination, Job job, LongSupplier clock, BooleanSupplier mayRetry) {
        this.destination = destination;
        this.job = job;
        this.clock = clock;
        this.mayRetry = mayRetry;
    }

    /** What the handler did decides, whatever the guard throws: one that returned late has still delivered. */
    Outcome through(Guard guard, DoubleSupplier random) {
        try {
            guard.call(this);
        } catch (Guard.TransientFault e) {
            // Its cause is in the field.
        } catch (RuntimeException | Error e) {
            timedOut = tried;
            failure = tried ? failure : e;
        }
        Claim claim = job.claim;
        if (!tried) {
            return Outcome.released(claim);
        }
        if (failure == null) {
            return Outcome.delivered(claim, receipt);
        }
        Throwable signal = signal(failure);
        if (signal instanceof RetryLater later) {
            return Outcome.deferred(
                    claim,
                    Collections.min(
                            List.of(LONGEST_DEFERRAL, Collections.max(List.of(SHORTEST_DEFERRAL, later.delay())))));
        }
        String error = (timedOut ? "Timed out: " : "") + describe(failure);
        return signal == null ? failed(destination.policy(), claim, error, random) : Outcome.dead(claim, error);
    }

    /** Why the attempt failed or the guard refused it. */
    @Nullable
    Throwable failure() {
        return failure;
    }

    static Outcome failed(Policy policy, Claim claim, String error, DoubleSupplier random) {
        int attempt = claim.attempts() + 1;
        return attempt >= policy.backoff().maxAttempts()
                ? Outcome.dead(claim, error)
                : Outcome.failed(claim, policy.backoff().after(attempt, random.getAsDouble()), error);
    }

    @Override
    public void run() {
        if (tried && !mayRetry.getAsBoolean()) {
            return;
        }
        tried = true;
        long start = clock.getAsLong();
        try {
            if (job.event == null) {
                throw new PermanentFailure("The event's row is missing");
            }
            receipt = destination.receiver().receive(job.event, job.claim.attempts() + 1);
            failure = null;
        } catch (Throwable e) {
            failure = e;
            timedOut =
                    clock.getAsLong() - start >= destination.policy().timeout().toNanos();
            if (!timedOut && e instanceof Exception && signal(e) == null) {
                throw new Guard.TransientFault();
            }
        }
    }

    /** The container wraps what an EJB throws, so the handler's own signal may be a cause. */
    private static @Nullable Throwable signal(Throwable failure) {
        return causes(failure)
                .filter(cause -> cause instanceof PermanentFailure || cause instanceof RetryLater)
                .findFirst()
                .orElse(null);
    }

    private static String describe(Throwable failure) {
        try {
            return causes(failure)
                    .map(cause -> Text.note(cause.toString()))
                    .collect(Collectors.joining("; caused by "));
        } catch (RuntimeException brokenMessage) {
            return failure.getClass().getName();
        }
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES);
    }
}
