package dev.outboxee.spi;

import java.time.Duration;

/** A number of deliveries in a period, spread evenly over it. */
public record Rate(long permits, Duration period) {

    public long nanosPerPermit() {
        return Math.max(1, period.toNanos() / permits);
    }
}
