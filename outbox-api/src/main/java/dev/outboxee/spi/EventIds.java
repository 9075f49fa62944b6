package dev.outboxee.spi;

import dev.outboxee.OutboxException;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** Version 7 UUIDs. They begin with the time, so inserts stay at the end of an index, and a range of ids is a period. */
public final class EventIds {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Instant LATEST = Instant.ofEpochMilli((1L << 47) - 1);

    private EventIds() {}

    public static UUID next(Instant now) {
        long fraction = now.getLong(ChronoField.MICRO_OF_SECOND) % 1000 * 4;
        return new UUID(now.toEpochMilli() << 16 | 0x7000 | fraction, RANDOM.nextLong() >>> 2 | Long.MIN_VALUE);
    }

    /** Sorts after the ids of every earlier millisecond, and before all others. */
    public static UUID first(Instant time) {
        return new UUID(
                time.isBefore(Instant.EPOCH)
                        ? 0
                        : Collections.min(List.of(time, LATEST)).toEpochMilli() << 16,
                0);
    }

    public static Instant time(UUID id) {
        return Instant.ofEpochMilli(id.getMostSignificantBits() >>> 16);
    }

    public static UUID parse(String text) {
        if (!text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            throw new OutboxException(
                    "An id is a UUID of 36 characters, such as 01b8dac5-b400-7000-8000-0123456789ab, and this is not");
        }
        return UUID.fromString(text);
    }
}
