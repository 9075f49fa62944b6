package dev.outboxee.spi;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A tenant and a key, each as a 62-bit hash, or 0 where the event has none. Hashes keep delivery rows narrow, and make
 * keys compare alike whatever a database's collation. They are stored, so the function must never change.
 */
public record Lane(long tenant, long key) implements Comparable<Lane> {

    public static final long NO_TENANT = 0;

    /** Sorts before or with every lane. */
    public static final Lane FIRST = new Lane(0, 0);

    /** Sorts after every lane. */
    public static final Lane END = new Lane(Long.MAX_VALUE, 0);

    public static Lane of(@Nullable String tenant, @Nullable String key) {
        return new Lane(hash(tenant), hash(key));
    }

    public static Lane of(UUID stored) {
        return new Lane(stored.getMostSignificantBits(), stored.getLeastSignificantBits());
    }

    private static long hash(@Nullable String text) {
        return text == null ? 0 : (Text.digest(text).getMostSignificantBits() >>> 2) + 1;
    }

    public boolean keyed() {
        return key != 0;
    }

    /** The stored form: one column that sorts by tenant and then by key. */
    public UUID uuid() {
        return new UUID(tenant, key);
    }

    @Override
    public int compareTo(Lane other) {
        return tenant == other.tenant ? Long.compare(key, other.key) : Long.compare(tenant, other.tenant);
    }
}
