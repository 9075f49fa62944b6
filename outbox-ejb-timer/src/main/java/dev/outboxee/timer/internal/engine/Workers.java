package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Claim;
import org.jspecify.annotations.Nullable;

/**
 * What a node's destinations share. Each may take only part of what the others leave, and the last quarter of the workers
 * go one to a destination, so that many can hang and there is still something left for the next.
 */
final class Workers {
    private final NodeSettings limits;
    private int busy;
    private int busyTransactional;

    /** Payload bytes that wait in memory. */
    long waitingBytes;

    /** The suspect that this node holds, until its outcome is recorded. */
    @Nullable
    Claim suspect;

    Workers(NodeSettings limits) {
        this.limits = limits;
    }

    static int half(int amount) {
        return (amount + 1) / 2;
    }

    /** How many calls the destination may have running, given how many it has. */
    int slots(Destination destination, int running) {
        int left = limits.workers() - busy + running;
        int share = Math.max(Math.min(1, left), (left - limits.workers() / 4) * 2 / 3);
        int slots = Math.min(destination.policy().concurrency(), share);
        return usesConnections(destination)
                ? Math.min(slots, half(limits.transactionalWorkers() - busyTransactional + running))
                : slots;
    }

    /** How many more bytes a destination may claim, given how many it has waiting. One with none may always claim. */
    long bytes(long own) {
        long room = (limits.prefetchBytes() - waitingBytes + own) / 2 - own;
        return own == 0 ? Math.max(1, room) : room;
    }

    void add(Destination destination, int change) {
        busy += change;
        busyTransactional += usesConnections(destination) ? change : 0;
    }

    private static boolean usesConnections(Destination destination) {
        return destination.transactional() && !destination.policy().ownConcurrency();
    }
}
