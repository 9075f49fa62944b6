package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Lane;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What holds a key up, and the release of its followers.
 *
 * <p>A delivery is parked as {@code blocked} only behind an earlier row of its lane that is failed, dead or blocked. So
 * the first blocked row always has an open, unblocked row before it, and resolving that row calls {@link #advance}.
 */
final class Lanes {
    private static final long NONE = Long.MAX_VALUE;
    private static final int FEWEST_FOLLOWERS = 32;

    /**
     * The state of one lane.
     *
     * @param busy whether one of its deliveries is in flight
     * @param stuck the position of its first row that is failed, or dead and not skipped
     * @param blocked the position of its first blocked row
     * @param anyUnrouted whether any event at all is unrouted, which might be one of this lane
     */
    record Barrier(boolean busy, long stuck, long blocked, boolean anyUnrouted) {

        boolean holds(long position) {
            return position > Math.min(stuck, blocked);
        }
    }

    private Lanes() {}

    static Map<Lane, Barrier> barriers(Locked lock, Collection<Lane> lanes) throws SQLException {
        if (lanes.isEmpty()) {
            return Map.of();
        }
        boolean skipDead = lock.rules().skipDeadLetters();
        return lock.call("barriers")
                .with("lanes", Of.UUID, lanes, Lane::uuid)
                .map(
                        row -> Lane.of(row.uuid(1)),
                        row -> new Barrier(
                                row.number(2, NONE) != NONE,
                                Math.min(row.number(3, NONE), skipDead ? NONE : row.number(4, NONE)),
                                row.number(5, NONE),
                                row.textOrNull(6) != null));
    }

    /**
     * Releases the next followers in lanes where a delivery has just been resolved. Each of those releases more in its
     * turn, so that one call never takes on a whole backlog.
     */
    static void advance(Locked lock, Stream<Lane> resolved) throws SQLException {
        Set<Lane> lanes = resolved.filter(Lane::keyed).collect(Collectors.toSet());
        if (lanes.isEmpty() || blocked(lock, 1).isEmpty()) {
            return;
        }
        List<Long> followers = new ArrayList<>();
        for (Map.Entry<Lane, Barrier> lane : barriers(lock, lanes).entrySet()) {
            if (lane.getValue().blocked() < lane.getValue().stuck()) {
                followers.addAll(lock.call("followers")
                        .with("lane", lane.getKey().uuid())
                        .with("limit", Math.max(FEWEST_FOLLOWERS, Session.CHUNK / lanes.size()))
                        .list(row -> row.number(1)));
            }
        }
        lock.change("make-pending", followers);
    }

    /** Releases every follower, for a destination whose rules may have loosened. Claims park again what must wait. */
    static int releaseAll(Locked lock) throws SQLException {
        int released = 0;
        for (List<Long> chunk = blocked(lock, Session.CHUNK); !chunk.isEmpty(); chunk = blocked(lock, Session.CHUNK)) {
            lock.change("make-pending", chunk);
            released += chunk.size();
        }
        return released;
    }

    private static List<Long> blocked(Locked lock, int limit) throws SQLException {
        return lock.call("any-blocked").with("limit", limit).list(row -> row.number(1));
    }
}
