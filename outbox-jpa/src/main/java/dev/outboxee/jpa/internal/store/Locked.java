package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Rules;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/**
 * A transaction that holds a destination's lock. Its deliveries change only under that lock, so what one statement reads
 * stays true for the next, except that producers may add pending rows.
 *
 * @param now the database's time when the lock was taken
 */
record Locked(Session session, String destination, Rules rules, Instant now) {

    /** A call that already has {@code :destination}, {@code :now} and {@code :limit}. */
    Call call(String name) {
        return session.call(name)
                .with("destination", destination)
                .with("now", now)
                .with("limit", Session.CHUNK);
    }

    /** A call on the deliveries at those positions. */
    Call call(String name, List<Long> positions) {
        return call(name).with("positions", Of.BIGINT, positions);
    }

    void change(String name, List<Long> positions) throws SQLException {
        call(name, positions).change(positions.size());
    }
}
