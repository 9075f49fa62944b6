package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Lane;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The leases of recent batches, listed in one value on the destination's row. Most deliveries finish within moments, and
 * their own rows are then written once instead of twice. Such a row stays {@code pending} meanwhile, so whoever holds the
 * lock must either heed the docket or {@link #clear} it.
 *
 * <p>The value is a sequence of big-endian longs. Each run has a token, the lease's end in microseconds since 1970, the
 * lane's tenant and key, a count, and that many positions.
 */
final class Docket {
    /** For fewer rows, writing them is no dearer than writing the docket. */
    static final int SMALLEST_BATCH = 8;

    /** How long a lease may stay off its row, where operators and expiry look for it. */
    static final Duration STAY = Duration.ofMillis(500);

    static final long NO_TOKEN = 0;

    private static final int HEADER = 5;

    private record Lease(long token, long until) {}

    private record Run(Lease lease, Lane lane) {}

    private final Map<Long, Run> byPosition = new HashMap<>();
    private boolean changed;

    Docket(byte @Nullable [] stored) {
        LongBuffer longs =
                ByteBuffer.wrap(stored == null ? new byte[0] : stored).asLongBuffer();
        while (longs.hasRemaining()) {
            Run run = new Run(new Lease(longs.get(), longs.get()), new Lane(longs.get(), longs.get()));
            for (long left = longs.get(); left > 0; left--) {
                byPosition.put(longs.get(), run);
            }
        }
    }

    boolean lists(long position) {
        return byPosition.containsKey(position);
    }

    long token(long position) {
        Run run = byPosition.get(position);
        return run == null ? NO_TOKEN : run.lease().token();
    }

    /** Whether the claim's own lease is listed. */
    boolean holds(Claim claim) {
        return token(claim.position()) == claim.token();
    }

    Set<Lane> lanes() {
        return byPosition.values().stream().map(Run::lane).collect(Collectors.toSet());
    }

    /** Leases the rows, here or on themselves. A deduplication key has been judged, and must go from its row at once. */
    void lease(Locked lock, List<Pending> rows, long token, boolean quick) throws SQLException {
        Lease lease = new Lease(token, micros(lock.now().plus(lock.rules().lease())));
        if (!quick || rows.size() < SMALLEST_BATCH || rows.stream().anyMatch(row -> row.deduplication() != null)) {
            write(lock, lease, rows.stream().map(Pending::position).toList()).change(rows.size());
        } else {
            rows.forEach(row -> byPosition.put(row.position(), new Run(lease, row.lane())));
            changed = true;
        }
    }

    /** Takes the claim's lease off, and says whether it was listed. */
    boolean remove(Claim claim) {
        boolean held = holds(claim);
        if (held) {
            byPosition.remove(claim.position());
            changed = true;
        }
        return held;
    }

    /** Moves the leases that have outstayed to their rows, and says whether there were any. */
    boolean age(Locked lock) throws SQLException {
        Duration left = lock.rules().lease().minus(STAY);
        return move(lock, micros(lock.now().plus(left.isNegative() ? Duration.ZERO : left)));
    }

    /** Moves every lease to its rows. */
    void clear(Locked lock) throws SQLException {
        move(lock, Long.MAX_VALUE);
        save(lock);
    }

    boolean isEmpty() {
        return byPosition.isEmpty();
    }

    void save(Locked lock) throws SQLException {
        if (!changed) {
            return;
        }
        Map<Run, List<Long>> runs = positions(Long.MAX_VALUE, run -> run);
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (HEADER * runs.size() + byPosition.size()));
        runs.forEach((run, positions) -> {
            bytes.putLong(run.lease().token()).putLong(run.lease().until());
            bytes.putLong(run.lane().tenant()).putLong(run.lane().key()).putLong(positions.size());
            positions.forEach(bytes::putLong);
        });
        lock.call("set-docket").with("docket", bytes.array()).change(1);
        changed = false;
    }

    /** The rows are not counted: one that was deleted by hand must not stop its destination for good. */
    private boolean move(Locked lock, long endingBy) throws SQLException {
        Map<Lease, List<Long>> leases = positions(endingBy, Run::lease);
        for (Map.Entry<Lease, List<Long>> lease : leases.entrySet()) {
            write(lock, lease.getKey(), lease.getValue()).run();
            lease.getValue().forEach(byPosition::remove);
            changed = true;
        }
        return !leases.isEmpty();
    }

    private <K> Map<K, List<Long>> positions(long endingBy, Function<Run, K> group) {
        return byPosition.entrySet().stream()
                .filter(entry -> entry.getValue().lease().until() <= endingBy)
                .collect(Collectors.groupingBy(
                        entry -> group.apply(entry.getValue()),
                        Collectors.mapping(Map.Entry::getKey, Collectors.toList())));
    }

    private static Call write(Locked lock, Lease lease, List<Long> positions) {
        return lock.call("lease", positions)
                .with("token", lease.token())
                .with("until", Instant.EPOCH.plus(lease.until(), ChronoUnit.MICROS));
    }

    private static long micros(Instant time) {
        return TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, time));
    }
}
