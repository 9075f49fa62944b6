package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Lane;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A pending delivery, as a claim's scan reads it. */
record Pending(
        long position,
        UUID eventId,
        Lane lane,
        String topic,
        int version,
        int bytes,
        int attempts,
        int expiries,
        @Nullable UUID deduplication,
        Instant readyAt) {

    static Pending read(Row row) throws SQLException {
        return new Pending(
                row.number(1),
                row.uuid(2),
                Lane.of(row.uuid(3)),
                row.text(4),
                row.integer(5),
                row.integer(6),
                row.integer(7),
                row.integer(8),
                row.uuidOrNull(9),
                row.instant(10));
    }

    boolean suspect() {
        return expiries >= Leases.SUSPECT_EXPIRIES;
    }

    Claim claim(long token, Instant now) {
        return new Claim(
                position, token, eventId, topic, lane, attempts, bytes, suspect(), Duration.between(readyAt, now));
    }
}
