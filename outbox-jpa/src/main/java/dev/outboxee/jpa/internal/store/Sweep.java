package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Lane;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Where a node's next claim for a destination starts reading.
 *
 * <p>Pending rows are indexed by tenant, key and position, and claims go round that index. A tenant with more than a page
 * of rows gets one page a round, and a mark remembers where to go on. A flooded key is stepped over in the same way. So a
 * claim reads a few pages whatever the backlog, and nobody waits for more than a round.
 *
 * <p>A key is only ever read from its first row. Positions commit out of order, so starting further in could skip one.
 */
final class Sweep {
    /** How many batches a tenant's unkeyed events get before its keys do, after which they are read from the start. */
    private static final int UNKEYED_TURNS = 16;

    /** A scan goes on after this lane and position. */
    record Mark(Lane lane, long position, int turns) {}

    private final NavigableMap<Long, Mark> marks = new TreeMap<>();
    private long tenant = Lane.NO_TENANT;
    private boolean begun;
    private boolean staying;

    /** Whether this round has so far seen all there is, and left nothing that it could take. */
    private boolean whole = true;

    /** The tenant whose turn it is, or a hash before it. */
    long tenant() {
        return tenant;
    }

    boolean marked() {
        return marks.containsKey(tenant);
    }

    /** Starts reading a page. */
    Mark start() {
        Mark mark = marks.get(tenant);
        whole &= mark == null || staying;
        begun = true;
        return mark == null ? new Mark(new Lane(tenant, 0), 0, 0) : mark;
    }

    /** Where the page must end: at the next tenant that has a mark of its own. */
    Lane end() {
        Long next = marks.higherKey(tenant);
        return next == null ? Lane.END : new Lane(next, 0);
    }

    /** Has the row's tenant go on with that row. */
    void markAt(Pending row, boolean served) {
        mark(row.lane(), row.lane().keyed() ? 0 : row.position() - 1, served);
    }

    /** Has the row's tenant go on with the next key, or with the next row if this one has no key. */
    void markAfter(Pending row, boolean served) {
        Lane lane = row.lane();
        if (lane.keyed()) {
            mark(new Lane(lane.tenant(), lane.key() + 1), 0, served);
        } else {
            mark(lane, row.position(), served);
        }
    }

    void unmark(long done) {
        marks.remove(done);
    }

    /** Gives the turn to the first tenant from that hash on. */
    void moveTo(long next) {
        tenant = next;
        begun = true;
        staying = false;
    }

    /** Keeps the turn with a tenant whose page had nothing to take. */
    void stayWith(long same) {
        tenant = same;
        staying = true;
    }

    /** Notes that there may be work where this round has already been. */
    void missed() {
        whole &= !begun;
    }

    boolean atEnd() {
        return tenant == Lane.END.tenant();
    }

    /** Begins a new round, and says whether the last one proved that there is nothing more to claim. */
    boolean restart() {
        boolean exhausted = whole;
        tenant = Lane.NO_TENANT;
        begun = false;
        whole = true;
        return exhausted;
    }

    private void mark(Lane lane, long position, boolean served) {
        Mark last = marks.get(lane.tenant());
        int turns = lane.keyed() ? 0 : (last == null ? 0 : last.turns()) + (served ? 1 : 0);
        marks.put(
                lane.tenant(),
                turns < UNKEYED_TURNS ? new Mark(lane, position, turns) : new Mark(new Lane(lane.tenant(), 1), 0, 0));
    }
}
