package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Lanes.Barrier;
import dev.outboxee.jpa.internal.store.Sweep.Mark;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Lane;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One claim: reads pages where the {@link Sweep} points, lets the {@link Selection} choose, and leases the result. */
final class Claimer {
    private static final int MOST_PAGES = 12;
    private static final int SMALLEST_PAGE = 128;

    /**
     * What a claim got.
     *
     * @param adoptFirst whether it gave way to events that are unrouted or under a former name, which may precede what it found
     */
    record Result(
            List<Claim> claims,
            boolean more,
            boolean adoptFirst,
            @Nullable Duration throttledFor) {}

    private final Locked lock;
    private final Sweep sweep;
    private final Throttle throttle;
    private final Selection selection;
    private final boolean quick;
    private boolean anyUnrouted;

    Claimer(Locked lock, Sweep sweep, Demand demand) throws SQLException {
        this.lock = lock;
        this.sweep = sweep;
        this.quick = demand.quick();
        this.throttle = new Throttle(lock);
        this.selection = new Selection(lock.rules(), demand, throttle, lock.docket());
        if (demand.changed()) {
            sweep.missed();
        }
    }

    Result claim(Set<String> formerNames) throws SQLException {
        boolean more = !select();
        lock.change("park", selection.parked);
        // After the scan, so that whatever committed before a scanned event is seen here.
        if (!selection.orderedLanes(selection.taken).isEmpty()
                && ((anyUnrouted && !Unrouted.adoptable(lock).isEmpty())
                        || Renames.anyLeft(lock.session(), formerNames))) {
            sweep.missed();
            return new Result(List.of(), true, true, null);
        }
        List<Pending> rows = Repeats.discard(lock, selection.taken);
        if (rows.size() < selection.taken.size()) {
            sweep.missed();
            more = true;
        }
        long token = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        lock.docket().lease(lock, rows, token, quick);
        Duration throttledFor = throttle.spend(rows);
        return new Result(
                rows.stream().map(row -> row.claim(token, lock.now())).toList(),
                more && throttle.permits() > 0,
                false,
                throttledFor);
    }

    /** Returns true if there is nothing more to claim. */
    private boolean select() throws SQLException {
        for (int pages = 0; pages < MOST_PAGES && selection.room() > 0; pages++) {
            if (sweep.marked()) {
                throttle.load(List.of(sweep.tenant()));
            }
            if (sweep.marked() && selection.room(sweep.tenant()) <= 0) {
                sweep.moveTo(sweep.tenant() + 1);
            } else {
                readPage();
            }
            if (sweep.atEnd()) {
                boolean exhausted = sweep.restart();
                // What was selected is still pending, and another round would select it again.
                if (exhausted || !selection.taken.isEmpty() || !selection.parked.isEmpty()) {
                    return exhausted;
                }
            }
        }
        return false;
    }

    private void readPage() throws SQLException {
        long resumed = sweep.marked() ? sweep.tenant() : -1;
        Mark start = sweep.start();
        Lane end = sweep.end();
        int limit = Math.max(SMALLEST_PAGE, selection.room());
        List<Pending> page = lock.call("scan")
                .with("lane", start.lane().uuid())
                .with("position", start.position())
                .with("end", end.uuid())
                .with("limit", limit)
                .list(Pending::read);
        Map<Lane, Barrier> barriers = Lanes.barriers(lock, selection.orderedLanes(page));
        anyUnrouted |= barriers.values().stream().anyMatch(Barrier::anyUnrouted);
        Map<Long, List<Pending>> tenants = group(page, row -> row.lane().tenant());
        throttle.load(tenants.keySet());
        if (!tenants.containsKey(resumed)) {
            sweep.unmark(resumed);
        }
        long cut = page.size() == limit ? page.get(limit - 1).lane().tenant() : -1;
        for (Map.Entry<Long, List<Pending>> entry : tenants.entrySet()) {
            long tenant = entry.getKey();
            boolean served = turn(entry.getValue(), barriers, tenant == resumed, tenant == cut);
            if (tenant == cut && !served && selection.room(tenant) > 0) {
                sweep.stayWith(tenant);
                return;
            }
            if (tenant == cut || selection.room() <= 0) {
                if (served) {
                    sweep.missed();
                }
                sweep.moveTo(tenant + 1);
                return;
            }
        }
        sweep.moveTo(end.tenant());
    }

    /** Offers a tenant's rows, marks where it stopped, and says whether any was taken or parked. */
    private boolean turn(List<Pending> rows, Map<Lane, Barrier> barriers, boolean resumed, boolean cut) {
        List<List<Pending>> lanes = new ArrayList<>(group(rows, Pending::lane).values());
        boolean partial = resumed || cut;
        if (!partial) {
            // All of the tenant's rows are in view, so the oldest can go first, and no mark is needed for fairness.
            lanes.sort(Comparator.comparingLong(lane -> lane.get(0).position()));
        }
        int before = selection.taken.size() + selection.parked.size();
        Pending left = null;
        for (int i = 0; i < lanes.size() && left == null; i++) {
            left = selection.offer(
                    lanes.get(i), barriers.get(lanes.get(i).get(0).lane()));
        }
        boolean served = selection.taken.size() + selection.parked.size() > before;
        if (partial && left != null) {
            sweep.markAt(left, served);
        } else if (cut) {
            sweep.markAfter(rows.get(rows.size() - 1), served);
        } else {
            sweep.unmark(rows.get(0).lane().tenant());
        }
        return served;
    }

    private static <K> Map<K, List<Pending>> group(List<Pending> rows, Function<Pending, K> key) {
        return rows.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
