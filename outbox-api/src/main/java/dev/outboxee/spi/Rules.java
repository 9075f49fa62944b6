package dev.outboxee.spi;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a destination that the store enforces.
 *
 * @param ordered false to ignore keys
 * @param rate the limit on all deliveries, across the cluster
 * @param tenantRate the limit on each tenant's deliveries, across the cluster
 */
public record Rules(
        Duration lease,
        boolean ordered,
        boolean skipDeadLetters,
        @Nullable Rate rate,
        @Nullable Rate tenantRate,
        Duration deduplicationWindow) {

    /** Whether the lane's deliveries go one at a time. */
    public boolean orders(Lane lane) {
        return ordered && lane.keyed();
    }

    public boolean rateLimited() {
        return rate != null || tenantRate != null;
    }

    /** These rules with that rate, unless their own is slower. */
    public Rules atMost(Rate limit) {
        return rate != null && rate.nanosPerPermit() >= limit.nanosPerPermit()
                ? this
                : new Rules(lease, ordered, skipDeadLetters, limit, tenantRate, deduplicationWindow);
    }
}
