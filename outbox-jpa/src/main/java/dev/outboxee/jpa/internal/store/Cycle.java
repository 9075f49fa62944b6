package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Rate;
import dev.outboxee.spi.Reply;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of one {@link Exchange}, in their order: lock, record, age the docket, renew, promote, claim. */
final class Cycle {
    private record State(
            Instant now,
            @Nullable Instant pausedUntil,
            int revision,
            @Nullable String throttle,
            Docket docket) {}

    private static final Duration RENAME_CHECK = Duration.ofMillis(50);

    private Cycle() {}

    static Optional<Reply> run(Session session, Exchange exchange, Sweep sweep, Set<String> formerNames)
            throws SQLException {
        List<State> locked = session.call("lock")
                .with("destinations", Of.VARCHAR, List.of(exchange.destination()))
                .list(row -> new State(
                        session.clock().apply(row.instant(1)),
                        row.instantOrNull(2),
                        row.integer(3),
                        row.textOrNull(4),
                        new Docket(row.bytes(5))));
        if (locked.isEmpty()) {
            return Optional.empty();
        }
        State state = locked.get(0);
        Rate throttle = state.throttle() == null ? null : Rate.parse(state.throttle());
        Locked lock = new Locked(
                session,
                exchange.destination(),
                throttle == null ? exchange.rules() : exchange.rules().atMost(throttle),
                state.now(),
                state.docket());
        Reply reply = run(lock, state, exchange, sweep, formerNames);
        lock.docket().save(lock);
        return Optional.of(reply);
    }

    private static Reply run(Locked lock, State state, Exchange exchange, Sweep sweep, Set<String> formerNames)
            throws SQLException {
        Session session = lock.session();
        boolean throttled = state.throttle() != null;
        int refused = Leases.record(lock, exchange.outcomes());
        boolean aged = lock.docket().age(lock);
        List<Claim> lost = Leases.renew(lock, exchange.renewals());
        if (state.revision() != exchange.revision()) {
            // A pause that the old address asked for must not hold the corrected one.
            return new Reply(List.of(), refused, lost, false, null, null, true, throttled);
        }
        Duration paused = Pauses.extend(lock, state.pausedUntil(), exchange.outcomes());
        if (Renames.anyLeft(session, formerNames)) {
            Renames.move(lock, formerNames);
            return new Reply(
                    List.of(),
                    refused,
                    lost,
                    false,
                    Renames.anyLeft(session, formerNames) ? RENAME_CHECK : Duration.ZERO,
                    null,
                    false,
                    throttled);
        }
        Duration dueIn = null;
        // A lease that has just reached its rows may be a dead node's.
        if (exchange.promote() || aged) {
            Unrouted.adopt(lock);
            Leases.expire(lock);
            Schedule.promote(lock);
            dueIn = Schedule.outlooks(session, Set.of(lock.destination()), false)
                    .get(0)
                    .dueIn();
        }
        if (paused != null || exchange.demand() == null) {
            return new Reply(List.of(), refused, lost, false, soonest(dueIn, lock), paused, false, throttled);
        }
        Claimer.Result result = new Claimer(lock, sweep, exchange.demand()).claim(formerNames);
        return new Reply(
                result.claims(),
                refused,
                lost,
                result.more(),
                result.adoptFirst() ? Duration.ZERO : soonest(dueIn, lock),
                result.throttledFor(),
                false,
                throttled);
    }

    /** Has the node come back for what is on the docket, even if every handler hangs. */
    private static @Nullable Duration soonest(@Nullable Duration dueIn, Locked lock) {
        return lock.docket().isEmpty() || (dueIn != null && dueIn.compareTo(Docket.STAY) < 0) ? dueIn : Docket.STAY;
    }
}
