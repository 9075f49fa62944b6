package dev.outboxee.transport;

import dev.outboxee.OutboxAdmin;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** The receiver answered, and did not take the event. No quick second try follows. The reason is kept as the last error. */
public final class Rebuff extends RuntimeException {
    /** The wait of a destination that is paused until an operator resumes it. */
    public static final Duration UNTIL_RESUMED = Duration.ofDays(36_500);

    private static final long serialVersionUID = 1L;

    private final Duration pause;

    private Rebuff(String reason, Duration pause) {
        super(reason);
        this.pause = pause;
    }

    /** Spends an attempt, and backs off as usual. */
    public static Rebuff retry(String reason) {
        return new Rebuff(reason, Duration.ZERO);
    }

    /** Spends an attempt, and has the whole destination wait that long on every node. */
    public static Rebuff retryAfter(String reason, Duration wait) {
        return new Rebuff(reason, wait.isNegative() ? Duration.ZERO : Collections.min(List.of(wait, UNTIL_RESUMED)));
    }

    /** Spends no attempt, and pauses the destination with its backlog until {@link OutboxAdmin#resume}. */
    public static Rebuff gone(String reason) {
        return new Rebuff(reason, UNTIL_RESUMED);
    }

    /** How long the whole destination waits. */
    public Duration pause() {
        return pause;
    }
}
