package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Lanes.Barrier;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides, lane by lane, which of the scanned rows a claim takes and which it parks. */
final class Selection {
    final List<Pending> taken = new ArrayList<>();
    final List<Long> parked = new ArrayList<>();

    private final Rules rules;
    private final Demand demand;
    private final Throttle throttle;
    private final Docket docket;
    private final Map<Long, Integer> tenantRoom = new HashMap<>();
    private final Set<Long> runningPositions = new HashSet<>();
    private final Set<Lane> runningLanes = new HashSet<>();
    private int rows;
    private long bytes;
    private boolean suspect;

    Selection(Rules rules, Demand demand, Throttle throttle, Docket docket) {
        this.docket = docket;
        runningLanes.addAll(docket.lanes());
        this.rules = rules;
        this.demand = demand;
        this.throttle = throttle;
        rows = Math.min(Math.min(demand.rows(), Session.CHUNK), throttle.permits());
        bytes = demand.bytes();
        suspect = demand.suspect();
        for (Claim claim : demand.running()) {
            runningPositions.add(claim.position());
            runningLanes.add(claim.lane());
        }
    }

    /** How many more rows fit. */
    int room() {
        return bytes > 0 ? rows : 0;
    }

    int room(long tenant) {
        int own = tenantRoom.computeIfAbsent(
                tenant, key -> Math.min(demand.tenantRoom().applyAsInt(key), throttle.permits(key)));
        return Math.min(room(), own);
    }

    /**
     * Considers the rows of one lane, in order of position.
     *
     * @param barrier null if the lane is unordered
     * @return the row to go on with if there was no room for it, or null to go on with the next lane
     */
    @Nullable
    Pending offer(List<Pending> lane, @Nullable Barrier barrier) {
        Pending first = lane.get(0);
        boolean ordered = barrier != null;
        boolean open = barrier == null || !(barrier.busy() || runningLanes.contains(first.lane()));
        int run = 0;
        for (Pending row : lane) {
            if (docket.lists(row.position())) {
                continue;
            }
            if (barrier != null && barrier.holds(row.position())) {
                parked.add(row.position());
            } else if (!open || !deliverable(row) || (ordered && run > 0 && row.suspect())) {
                open &= !ordered;
            } else if (room(row.lane().tenant()) <= 0) {
                return run == 0 || !row.lane().keyed() ? row : null;
            } else {
                take(row);
                run++;
                open = !ordered || (run < demand.runLength() && !row.suspect());
            }
        }
        return null;
    }

    Set<Lane> orderedLanes(List<Pending> page) {
        return page.stream().map(Pending::lane).filter(rules::orders).collect(Collectors.toSet());
    }

    private boolean deliverable(Pending row) {
        return demand.knows(row.topic(), row.version())
                && (row.attempts() == 0 || demand.retries().test(row.lane().tenant()))
                && (suspect || !row.suspect())
                && !runningPositions.contains(row.position());
    }

    private void take(Pending row) {
        taken.add(row);
        rows--;
        bytes -= row.bytes();
        suspect &= !row.suspect();
        tenantRoom.merge(row.lane().tenant(), -1, Integer::sum);
    }
}
