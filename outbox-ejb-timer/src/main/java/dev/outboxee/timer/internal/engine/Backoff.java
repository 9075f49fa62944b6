package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Settings;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The wait after a failed attempt: it doubles up to a cap, less up to a fifth at random. */
public record Backoff(Duration initial, Duration max, int maxAttempts) {
    private static final double JITTER = 0.2;

    static Backoff read(Settings settings) {
        Duration shortest = Duration.ofMillis(1);
        Duration max = settings.duration("retry.max-delay", Duration.ofHours(1), shortest);
        Duration initial = settings.duration(
                "retry.initial-delay", Collections.min(List.of(Duration.ofSeconds(1), max)), shortest);
        if (initial.compareTo(max) > 0) {
            throw settings.refusal(
                    "retry.initial-delay",
                    "exceeds " + settings.key("retry.max-delay") + " (" + Settings.format(max)
                            + "); lower the first or raise the second");
        }
        return new Backoff(initial, max, settings.count("retry.max-attempts", 92, Integer.MAX_VALUE));
    }

    /** The longest that all the waits can take together, up to a thousand years. */
    Duration horizon() {
        int doubling = Math.min(maxAttempts - 1, 64);
        double millis = (maxAttempts - 1.0 - doubling) * max.toMillis()
                + IntStream.rangeClosed(1, doubling)
                        .mapToLong(attempt -> after(attempt, 0).toMillis())
                        .sum();
        return Duration.ofMillis((long) Math.min(millis, 3e13));
    }

    /** The wait after that attempt, counted from 1, given a random number from 0 to 1. */
    Duration after(int attempt, double random) {
        double nanos = Math.min((double) max.toNanos(), Math.scalb((double) initial.toNanos(), attempt - 1));
        return Duration.ofNanos(Math.min(max.toNanos(), (long) (nanos * (1 - JITTER * random))));
    }
}
