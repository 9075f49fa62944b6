package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outcome.Kind;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The three ends of a lease: an outcome, a renewal or expiry. A delivery has a token, on its row or on the
 * {@link Docket}, only while it is leased, so the token alone fences a late result.
 */
final class Leases {

    /**
     * One expiry is what any crash does to a whole batch, which then runs again at full speed. After a second, each row
     * runs apart from every other suspect, so that further expiries are its own doing.
     */
    static final int SUSPECT_EXPIRIES = 2;

    private static final int SOLO_EXPIRIES = 3;

    private record Expired(long position, Lane lane, int earlier, long token, UUID eventId, int attempts) {
        boolean fatal() {
            return earlier + 1 >= SUSPECT_EXPIRIES + SOLO_EXPIRIES;
        }
    }

    private record Failure(long position, long token, UUID eventId, int attempt, String error) {}

    private Leases() {}

    /** Returns how many outcomes were refused. */
    static int record(Locked lock, List<Outcome> outcomes) throws SQLException {
        addFailures(
                lock,
                outcomes.stream()
                        .filter(outcome -> error(outcome) != null)
                        .map(outcome -> new Failure(
                                outcome.claim().position(),
                                outcome.claim().token(),
                                outcome.claim().eventId(),
                                outcome.claim().attempts() + 1,
                                requireNonNull(error(outcome))))
                        .toList());
        List<Long> plain = new ArrayList<>();
        List<Outcome> others = new ArrayList<>();
        List<Long> fences = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            boolean listed = lock.docket().remove(outcome.claim());
            if (listed && outcome.kind() == Kind.DELIVERED && outcome.text() == null) {
                plain.add(outcome.claim().position());
            } else {
                others.add(outcome);
                fences.add(listed ? Docket.NO_TOKEN : outcome.claim().token());
            }
        }
        int recorded = plain.isEmpty() ? 0 : lock.call("deliver", plain).count();
        recorded += lock.call("record")
                .with("position", Of.BIGINT, others, outcome -> outcome.claim().position())
                .with("token", Of.BIGINT, fences)
                .with("status", Of.VARCHAR, others, outcome -> status(outcome.kind()))
                .with("attempts", Of.INTEGER, others, Leases::attempts)
                .with(
                        "due",
                        Of.TIMESTAMPTZ,
                        others,
                        outcome -> outcome.delay() == null ? null : lock.now().plus(outcome.delay()))
                .with("error", Of.VARCHAR, others, Leases::error)
                .with(
                        "group",
                        Of.BIGINT,
                        others,
                        outcome -> error(outcome) == null ? null : ErrorGroups.of(requireNonNull(error(outcome))))
                .with("receipt", Of.VARCHAR, others, outcome -> outcome.kind().finishes() ? note(outcome) : null)
                .forEach(others.size());
        Lanes.advance(
                lock,
                outcomes.stream()
                        .filter(outcome -> outcome.kind().finishes() || outcome.kind() == Kind.DEAD)
                        .map(outcome -> outcome.claim().lane()));
        return outcomes.size() - recorded;
    }

    /** Returns the claims that are no longer this node's. */
    static List<Claim> renew(Locked lock, List<Claim> claims) throws SQLException {
        if (claims.stream().anyMatch(lock.docket()::holds)) {
            lock.docket().clear(lock);
        }
        Map<Long, Long> tokens =
                tokens(lock, claims.stream().map(Claim::position).toList());
        List<Long> held = new ArrayList<>();
        List<Claim> lost = new ArrayList<>();
        for (Claim claim : claims) {
            if (tokens.getOrDefault(claim.position(), Docket.NO_TOKEN) == claim.token()) {
                held.add(claim.position());
            } else {
                lost.add(claim);
            }
        }
        lock.call("renew", held)
                .with("until", lock.now().plus(lock.rules().lease()))
                .change(held.size());
        return lost;
    }

    static void expire(Locked lock) throws SQLException {
        List<Expired> expired = lock.call("expired")
                .list(row -> new Expired(
                        row.number(1),
                        Lane.of(row.uuid(2)),
                        row.integer(3),
                        row.number(4),
                        row.uuid(5),
                        row.integer(6)));
        List<Expired> fatal = expired.stream().filter(Expired::fatal).toList();
        end(
                lock,
                expired.stream().filter(row -> !row.fatal()).toList(),
                "pending",
                "The lease expired before a result was recorded");
        end(
                lock,
                fatal,
                "dead_letter",
                "The lease expired " + SOLO_EXPIRIES
                        + " times while this delivery ran alone; it may crash or freeze the node");
        Lanes.advance(lock, fatal.stream().map(Expired::lane));
    }

    private static void end(Locked lock, List<Expired> rows, String status, String error) throws SQLException {
        addFailures(
                lock,
                rows.stream()
                        .map(row -> new Failure(row.position(), row.token(), row.eventId(), row.attempts() + 1, error))
                        .toList());
        lock.call("expire", rows.stream().map(Expired::position).toList())
                .with("status", status)
                .with("error", error)
                .with("group", rows.isEmpty() ? 0 : ErrorGroups.of(error))
                .change(rows.size());
    }

    /** Before the rows give up their tokens, so that a late result leaves no trace. */
    private static void addFailures(Locked lock, List<Failure> failures) throws SQLException {
        Map<Long, Long> tokens =
                tokens(lock, failures.stream().map(Failure::position).toList());
        List<Failure> held = failures.stream()
                .filter(failure -> tokens.getOrDefault(failure.position(), Docket.NO_TOKEN) == failure.token())
                .toList();
        lock.call("add-failure")
                .with("event", Of.UUID, held, Failure::eventId)
                .with("token", Of.BIGINT, held, Failure::token)
                .with("attempt", Of.INTEGER, held, Failure::attempt)
                .with("error", Of.VARCHAR, held, Failure::error)
                .forEach(held.size());
    }

    private static Map<Long, Long> tokens(Locked lock, List<Long> positions) throws SQLException {
        return positions.isEmpty()
                ? Map.of()
                : lock.call("tokens", positions)
                        .map(
                                row -> row.number(1),
                                row -> row.number(2, lock.docket().token(row.number(1))));
    }

    private static @Nullable String error(Outcome outcome) {
        return outcome.kind().finishes() ? null : note(outcome);
    }

    private static String status(Kind kind) {
        return switch (kind) {
            case DELIVERED -> "delivered";
            case SKIPPED -> "discarded";
            case FAILED, DEFERRED -> "failed";
            case DEAD -> "dead_letter";
            case RELEASED -> "pending";
        };
    }

    private static int attempts(Outcome outcome) {
        boolean spent =
                outcome.kind() != Kind.DEFERRED && outcome.kind() != Kind.RELEASED && outcome.kind() != Kind.SKIPPED;
        return outcome.claim().attempts() + (spent ? 1 : 0);
    }

    private static @Nullable String note(Outcome outcome) {
        return outcome.text() == null ? null : Text.note(outcome.text());
    }
}
