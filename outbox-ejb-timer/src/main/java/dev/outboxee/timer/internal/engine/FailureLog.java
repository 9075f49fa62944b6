package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outcome.Kind;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Logs a destination's failures without flooding. An exception's message may quote the payload, so the log has only its
 * type and origin; the message is in the delivery's {@code last_error}.
 */
final class FailureLog {
    private static final long QUIET = TimeUnit.SECONDS.toNanos(10);

    private static final class Line {
        long quietUntil;
        int skipped;
    }

    private final String destination;
    private final Map<Kind, Line> lines = new java.util.EnumMap<>(Kind.class);

    private long threadsQuietUntil;

    FailureLog(String destination) {
        this.destination = destination;
    }

    void report(Outcome outcome, @Nullable Throwable failure, long now) {
        if (outcome.kind() == Kind.DEFERRED) {
            return;
        }
        Line line = lines.computeIfAbsent(outcome.kind(), kind -> new Line());
        if (now < line.quietUntil) {
            line.skipped++;
            return;
        }
        String fate =
                switch (outcome.kind()) {
                    case DEAD -> "is a dead letter";
                    case RELEASED ->
                        outcome.pause().isZero()
                                ? "was handed back with no attempt spent"
                                : "found its receiver gone, so the destination is paused until it is resumed";
                    default -> "failed and will be retried";
                };
        Engine.LOG.log(
                outcome.kind() == Kind.DEAD ? Level.ERROR : Level.WARNING,
                "Event " + outcome.claim().eventId() + " for " + destination + " " + fate + " (attempt "
                        + (outcome.claim().attempts() + 1) + ", " + origin(failure) + ")"
                        + (line.skipped == 0 ? "" : "; " + line.skipped + " more like it were not logged"));
        line.quietUntil = now + QUIET;
        line.skipped = 0;
    }

    void noThread(Throwable failure, long now) {
        if (now >= threadsQuietUntil) {
            threadsQuietUntil = now + QUIET;
            Engine.LOG.log(
                    Level.ERROR, "No thread could be started for " + destination + ", whose events wait", failure);
        }
    }

    private static String origin(@Nullable Throwable failure) {
        if (failure == null) {
            return "timed out";
        }
        StackTraceElement[] frames = failure.getStackTrace();
        return failure.getClass().getName() + (frames.length == 0 ? "" : " at " + frames[0]);
    }
}
