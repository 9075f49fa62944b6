package dev.outboxee.spi;

import java.time.Duration;
import java.util.UUID;

/**
 * A delivery under this node's lease.
 *
 * @param position its place in commit order, which also identifies it at its destination
 * @param token the lease's token, without which no result is recorded
 * @param topic the name under which its destination subscribes, which may be a former one
 * @param attempts how many attempts were recorded before this one
 * @param bytes the size of the payload
 * @param suspect whether its lease has expired so often that it may be what kills nodes
 * @param waited the time from its commit, or from the end of its delay, to this claim
 */
public record Claim(
        long position,
        long token,
        UUID eventId,
        String topic,
        Lane lane,
        int attempts,
        int bytes,
        boolean suspect,
        Duration waited) {}
