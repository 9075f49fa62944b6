package dev.outboxee.spi;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What became of a claim.
 *
 * @param delay the time until the next try, for {@code FAILED} and {@code DEFERRED}
 * @param text the receipt for {@code DELIVERED}, and otherwise the error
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
        FAILED,
        DEAD,
        /** Put off by the handler, with no attempt spent. */
        DEFERRED,
        /** Handed back as it was, with no attempt spent. */
        RELEASED
    }

    public static Outcome delivered(Claim claim, @Nullable String receipt) {
        return new Outcome(claim, Kind.DELIVERED, null, receipt, Duration.ZERO);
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
