package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Rate;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A destination's rate limits during one claim. They are kept in the database, so they hold across the cluster. */
final class Throttle {
    /** Events without a tenant have no tenant limit, so their hash is free to stand for the whole destination. */
    private static final long ALL = Lane.NO_TENANT;

    /** Unused permits pile up for this long, so that a high rate is claimed in batches. */
    private static final long BURST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Locked lock;
    private final long now;
    private final Map<Long, Bucket> buckets = new HashMap<>();

    Throttle(Locked lock) throws SQLException {
        this.lock = lock;
        this.now = ChronoUnit.NANOS.between(Instant.EPOCH, lock.now());
        load(List.of(ALL), lock.rules().rate());
    }

    void load(Collection<Long> tenants) throws SQLException {
        load(
                tenants.stream()
                        .filter(tenant -> tenant != ALL && !buckets.containsKey(tenant))
                        .toList(),
                lock.rules().tenantRate());
    }

    int permits() {
        return permitsOf(ALL);
    }

    /** The permits of a tenant that has been loaded. */
    int permits(long tenant) {
        return tenant == ALL ? Integer.MAX_VALUE : permitsOf(tenant);
    }

    /** Takes a permit for each row, and says how long it is until an exhausted limit allows more. */
    @Nullable
    Duration spend(List<Pending> rows) throws SQLException {
        Map<Long, Bucket> spent = new HashMap<>();
        if (!buckets.isEmpty()) {
            for (Pending row : rows) {
                LongStream.of(ALL, row.lane().tenant())
                        .distinct()
                        .filter(buckets::containsKey)
                        .forEach(tenant -> {
                            Bucket bucket = requireNonNull(buckets.get(tenant));
                            bucket.spentUntil += bucket.interval;
                            spent.put(tenant, bucket);
                        });
            }
        }
        lock.call("spend")
                .with("tenant", Of.BIGINT, spent.keySet())
                .with("until", Of.BIGINT, spent.values(), bucket -> bucket.spentUntil)
                .forEach(spent.size());
        return buckets.values().stream()
                .filter(bucket -> bucket.permits() == 0)
                .map(Bucket::untilHalfFull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private int permitsOf(long tenant) {
        Bucket bucket = buckets.get(tenant);
        return bucket == null ? Integer.MAX_VALUE : bucket.permits();
    }

    private void load(List<Long> tenants, @Nullable Rate rate) throws SQLException {
        if (rate != null && !tenants.isEmpty()) {
            Map<Long, Long> stored = lock.call("rates")
                    .with("tenants", Of.BIGINT, tenants)
                    .map(row -> row.number(1), row -> row.number(2));
            tenants.forEach(tenant -> buckets.put(tenant, new Bucket(rate, stored.getOrDefault(tenant, now))));
        }
    }

    private final class Bucket {
        final long interval;
        final long burst;
        long spentUntil;

        Bucket(Rate rate, long stored) {
            interval = rate.nanosPerPermit();
            burst = Math.max(1, BURST_NANOS / interval);
            // A time further off than this rate could have caused was left by a slower one, and is forgotten. Twice
            // the burst leaves room for a clock that steps back.
            spentUntil = stored > now + 2 * burst * interval ? now : Math.max(stored, now);
        }

        int permits() {
            return (int) Math.max(0, (now + burst * interval - spentUntil) / interval);
        }

        Duration untilHalfFull() {
            return Duration.ofNanos(spentUntil - burst / 2 * interval - now);
        }
    }
}
