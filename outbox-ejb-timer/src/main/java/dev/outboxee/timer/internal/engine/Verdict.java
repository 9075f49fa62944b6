package dev.outboxee.timer.internal.engine;

import dev.outboxee.PermanentFailure;
import dev.outboxee.RetryLater;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Text;
import dev.outboxee.transport.Rebuff;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a try at one delivery came to. */
record Verdict(@Nullable String receipt, @Nullable Throwable failure, boolean timedOut) {
    private static final Duration SHORTEST_DEFERRAL = Duration.ofMillis(10);
    private static final Duration LONGEST_DEFERRAL = Duration.ofDays(365);
    private static final int MOST_CAUSES = 8;

    boolean worthAQuickRetry() {
        return !timedOut && failure instanceof Exception && signal(failure) == null;
    }

    /** One of a few fixed words for logs, metrics and spans; null for success. */
    @Nullable
    String reason() {
        if (failure == null || failure instanceof Skip) {
            return null;
        }
        Throwable signal = signal(failure);
        if (signal != null) {
            return signal instanceof RetryLater ? "deferred" : signal instanceof Rebuff ? "rebuffed" : "permanent";
        }
        return timedOut || causes(failure).anyMatch(InterruptedIOException.class::isInstance)
                ? "timeout"
                : causes(failure).anyMatch(IOException.class::isInstance) ? "io" : "exception";
    }

    Outcome outcome(Policy policy, Claim claim, DoubleSupplier random) {
        if (failure == null) {
            return Outcome.delivered(claim, receipt);
        }
        Throwable signal = signal(failure);
        if (signal instanceof Skip) {
            return Outcome.skipped(claim, String.valueOf(signal.getMessage()));
        }
        if (signal instanceof RetryLater later) {
            return Outcome.deferred(
                    claim,
                    Collections.min(
                            List.of(LONGEST_DEFERRAL, Collections.max(List.of(SHORTEST_DEFERRAL, later.delay())))));
        }
        if (signal instanceof Rebuff rebuff) {
            String reason = String.valueOf(rebuff.getMessage());
            Outcome outcome = rebuff.pause().equals(Rebuff.UNTIL_RESUMED)
                    ? Outcome.released(claim)
                    : failed(policy, claim, reason, random);
            return outcome.pausing(rebuff.pause(), reason);
        }
        String error = (timedOut ? "Timed out: " : "") + describe(failure);
        return signal == null ? failed(policy, claim, error, random) : Outcome.dead(claim, error);
    }

    static Outcome failed(Policy policy, Claim claim, String error, DoubleSupplier random) {
        int attempt = claim.attempts() + 1;
        return attempt >= policy.backoff().maxAttempts()
                ? Outcome.dead(claim, error)
                : Outcome.failed(claim, policy.backoff().after(attempt, random.getAsDouble()), error);
    }

    /** The container wraps what an EJB throws, so the handler's own signal may be a cause. */
    private static @Nullable Throwable signal(Throwable failure) {
        return causes(failure)
                .filter(cause -> cause instanceof PermanentFailure
                        || cause instanceof RetryLater
                        || cause instanceof Rebuff
                        || cause instanceof Skip)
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
