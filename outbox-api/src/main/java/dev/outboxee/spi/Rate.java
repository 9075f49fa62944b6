package dev.outboxee.spi;

import dev.outboxee.OutboxException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A number of deliveries in a period, spread evenly over it. */
public record Rate(long permits, Duration period) {

    public long nanosPerPermit() {
        return Math.max(1, period.toNanos() / permits);
    }

    /** Reads a rate as settings write it; null for {@code none}. */
    public static @Nullable Rate parse(String text) {
        try {
            return new Settings(key -> Optional.of(text.isBlank() ? "?" : text)).rate("rate");
        } catch (OutboxException e) {
            throw new OutboxException(
                    "The rate is not valid; write a count and a period, such as 100/s or 5/10m, or none", e);
        }
    }

    @Override
    public String toString() {
        return permits + "/" + Settings.format(period).replaceFirst("^1(?=[a-z])", "");
    }

    /** The permits of one second, from 1 to the most. */
    public static int inASecond(@Nullable Rate rate, int most) {
        return rate == null
                ? most
                : (int) Math.max(1, Math.min(most, TimeUnit.SECONDS.toNanos(1) / rate.nanosPerPermit()));
    }

    /** The time that so many permits take. */
    public static long nanosFor(@Nullable Rate rate, int permits) {
        return rate == null ? 0 : (long) ((double) permits * rate.nanosPerPermit());
    }
}
