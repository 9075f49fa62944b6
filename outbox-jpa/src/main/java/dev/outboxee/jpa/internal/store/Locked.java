package dev.outboxee.jpa.internal.store;

import dev.outboxee.admin.NotFound;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Rules;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A transaction that holds a destination's lock. Its deliveries change only under that lock, so what one statement reads
 * stays true for the next, except that producers may add pending rows.
 *
 * @param now the database's time when the lock was taken
 * @param docket empty, except in a {@link Cycle}
 */
record Locked(Session session, String destination, Rules rules, Instant now, Docket docket) {

    /** Releasing a follower is safe under any rules, since the next claim applies the destination's real ones. */
    private static final Rules LOOSEST = new Rules(Duration.ZERO, true, true, null, null, Duration.ZERO);

    /** Waits for the lock, for a change that is no claim and so does not need the destination's rules. Unrouted events have no lock. */
    static Locked await(Session session, String destination) throws SQLException {
        Docket docket = destination.startsWith(Registry.UNROUTED)
                ? new Docket(null)
                : session.call("await-lock")
                        .with("destination", destination)
                        .first(row -> new Docket(row.bytes(1)))
                        .orElseThrow(() -> new NotFound("The outbox has no destination named " + destination));
        return cleared(session, destination, session.now(), docket);
    }

    /** As {@link #await}, but gives up if another transaction has the lock. */
    Optional<Locked> also(String other) throws SQLException {
        Optional<Docket> found =
                call("lock").with("destinations", Of.VARCHAR, List.of(other)).first(row -> new Docket(row.bytes(5)));
        return found.isEmpty() ? Optional.empty() : Optional.of(cleared(session, other, now, found.get()));
    }

    private static Locked cleared(Session session, String destination, Instant now, Docket docket) throws SQLException {
        Locked lock = new Locked(session, destination, LOOSEST, now, docket);
        docket.clear(lock);
        return lock;
    }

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
