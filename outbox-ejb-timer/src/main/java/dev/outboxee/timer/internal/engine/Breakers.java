package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Lane;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A destination's breakers. Each tenant has one, which takes many failing keys to open; events without a tenant share
 * one. The destination's own takes many failing tenants. So no single key or tenant can stop the others.
 */
final class Breakers {
    private static final int MOST_TENANTS = 10_000;

    private final Breaker all = new Breaker();

    /** Only tenants whose last delivery failed. */
    private final Map<Long, Breaker> tenants = new LinkedHashMap<>();

    int limit(long now) {
        return all.limit(now);
    }

    int limit(long tenant, long now) {
        Breaker own = tenants.get(tenant);
        return Math.min(all.limit(now), own == null ? Integer.MAX_VALUE : own.limit(now));
    }

    boolean closed(long tenant, long now) {
        return limit(tenant, now) == Integer.MAX_VALUE;
    }

    boolean allowsRetries(long tenant, long now) {
        Breaker own = tenants.get(tenant);
        return all.allowsRetries(now) && (own == null || own.allowsRetries(now));
    }

    boolean anyOpen() {
        return !all.closed() || tenants.values().stream().anyMatch(own -> !own.closed());
    }

    void reset() {
        all.succeeded();
        tenants.clear();
    }

    void succeeded(long tenant) {
        all.succeeded();
        tenants.remove(tenant);
    }

    /** Returns when the next probe may go, if this failure leaves a breaker open. */
    long failed(Claim claim, long now) {
        Lane lane = claim.lane();
        boolean first = claim.attempts() == 0;
        Breaker own = tenants.computeIfAbsent(lane.tenant(), tenant -> new Breaker());
        own.failed(lane.keyed() ? lane : claim.eventId(), first, now);
        all.failed(lane.tenant(), first, now);
        if (tenants.size() > MOST_TENANTS) {
            tenants.remove(tenants.keySet().iterator().next());
        }
        return Math.min(own.nextProbe(now), all.nextProbe(now));
    }
}
