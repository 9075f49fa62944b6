package dev.outboxee.admin;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The whole outbox at a glance.
 *
 * @param countedAt when the depths were counted, which is less often for a large backlog
 * @param nodes how many dispatchers are alive
 */
public record Overview(Instant countedAt, int nodes, List<Trend> destinations) {
    /**
     * A destination and its last half hour.
     *
     * @param perSecond its deliveries in the last minute
     * @param drainSeconds how long that rate needs for what is ready, without new events; null if the backlog is held up
     */
    public record Trend(
            DestinationInfo destination,
            double perSecond,
            @Nullable Long drainSeconds,
            List<Sample> samples) {}

    /** The half minute that ends at that time, with its highest backlog and its attempts. */
    public record Sample(Instant at, long backlog, long delivered, long failed) {}
}
