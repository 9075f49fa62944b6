package dev.outboxee.timer.internal.engine;

import java.util.HashMap;
import java.util.Map;

/** A count of deliveries, in all and by tenant. */
final class Tally {
    private final Map<Long, Integer> byTenant = new HashMap<>();
    private int total;

    void add(long tenant, int change) {
        total += change;
        byTenant.merge(tenant, change, (count, more) -> count + more == 0 ? null : count + more);
    }

    int total() {
        return total;
    }

    int of(long tenant) {
        return byTenant.getOrDefault(tenant, 0);
    }
}
