package dev.outboxee.admin;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The story of one delivery.
 *
 * @param why one sentence on why it waits, or how it ended
 * @param behind the event that holds it up
 * @param blocks how many later deliveries of its key it holds up
 * @param followers the first ten of those, in order
 * @param failures its last 200 failed attempts, oldest first
 */
public record Timeline(
        DeliveryInfo delivery,
        String why,
        @Nullable UUID behind,
        long blocks,
        List<Follower> followers,
        List<Failure> failures) {
    /** An event that waits behind this one. */
    public record Follower(UUID eventId, String topic) {}

    /** A failed attempt. The numbers begin again after a replay. */
    public record Failure(int attempt, Instant at, String error) {}
}
