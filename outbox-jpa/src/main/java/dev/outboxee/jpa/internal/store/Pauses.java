package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Outcome;
import dev.outboxee.transport.Rebuff;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The time on a destination's row before which no node claims for it. */
final class Pauses {
    private Pauses() {}

    static void set(Session session, String destination, boolean paused) throws SQLException {
        session.call("set-pause")
                .with("destination", destination)
                .with("until", paused ? Instant.now().plus(Rebuff.UNTIL_RESUMED) : null)
                .run();
    }

    /** Applies the longest pause that an outcome asks for, and returns how much is left of it or of the one before. */
    static @Nullable Duration extend(Locked lock, @Nullable Instant until, List<Outcome> outcomes) throws SQLException {
        Duration asked = outcomes.stream()
                .map(Outcome::pause)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
        Duration left = left(until, lock.now());
        if (asked.isZero() || (left != null && left.compareTo(asked) >= 0)) {
            return left;
        }
        lock.call("set-pause").with("until", lock.now().plus(asked)).change(1);
        return asked;
    }

    static @Nullable Duration left(@Nullable Instant until, Instant now) {
        return until != null && until.isAfter(now) ? Duration.between(now, until) : null;
    }

    /** Whether it takes an operator to end the pause. */
    static boolean isOpenEnded(@Nullable Instant until) {
        return until != null && until.isAfter(Instant.now().plus(Rebuff.UNTIL_RESUMED.dividedBy(2)));
    }
}
