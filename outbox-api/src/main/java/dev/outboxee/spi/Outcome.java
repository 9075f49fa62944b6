package dev.outboxee.spi;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What became of a claim.
 *
 * @param delay the time until the next try, for {@code FAILED} and {@code DEFERRED}
 * @param text the receipt for {@code DELIVERED} and {@code SKIPPED}, and otherwise the error
 * @param pause how long the whole destination must wait
 */
public record Outcome(
        Claim claim,
        Kind kind,
        @Nullable Duration delay,
        @Nullable String text,
        Duration pause) {

    /** The ways in which a claim ends. */
    public enum Kind {
        DELIVERED,
        /** Left out by a filter, with no attempt spent. */
        SKIPPED,
        FAILED,
        DEAD,
        /** Put off by the handler, with no attempt spent. */
        DEFERRED,
        /** Handed back as it was, with no attempt spent. */
        RELEASED;

        /** Whether the delivery has finished, so that its key goes on. */
        public boolean finishes() {
            return this == DELIVERED || this == SKIPPED;
        }
    }

    public static Outcome delivered(Claim claim, @Nullable String receipt) {
        return new Outcome(claim, Kind.DELIVERED, null, receipt, Duration.ZERO);
    }

    public static Outcome skipped(Claim claim, String reason) {
        return new Outcome(claim, Kind.SKIPPED, null, reason, Duration.ZERO);
    }

    public static Outcome failed(Claim claim, Duration delay, String error) {
        return new Outcome(claim, Kind.FAILED, delay, error, Duration.ZERO);
    }

    public static Outcome dead(Claim claim, String error) {
        return new Outcome(claim, Kind.DEAD, null, error, Duration.ZERO);
    }

    public static Outcome deferred(Claim claim, Duration delay) {
        return new Outcome(claim, Kind.DEFERRED, delay, null, Duration.ZERO);
    }

    public static Outcome released(Claim claim) {
        return new Outcome(claim, Kind.RELEASED, null, null, Duration.ZERO);
    }

    public Outcome pausing(Duration wait, String error) {
        return new Outcome(claim, kind, delay, error, wait);
    }
}
