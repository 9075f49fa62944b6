package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Registry;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Logs attempts as {@code key=value} lines: one of a kind for each destination in ten seconds, and every one at debug level.
 * An exception's message may quote the payload, so the log has only its type and origin.
 */
final class AttemptLog {
    private static final long QUIET = TimeUnit.SECONDS.toNanos(10);

    private static final class Line {
        long quietUntil;
        int suppressed;
    }

    private final Map<String, Line> lines = new HashMap<>();

    void log(Report report, long now) {
        boolean routine = report.kind().finishes() || report.kind() == Outcome.Kind.DEFERRED;
        int suppressed = routine ? -1 : admit(Registry.family(report.destination()) + " " + report.kind(), now);
        Level level = suppressed < 0 ? Level.DEBUG : report.kind() == Outcome.Kind.DEAD ? Level.ERROR : Level.WARNING;
        if (Engine.LOG.isLoggable(level)) {
            Engine.LOG.log(
                    level,
                    "outbox.attempt outcome=" + report.outcome() + " event=" + report.eventId() + " topic="
                            + report.topic()
                            + " destination=" + report.destination() + " attempt=" + report.attempt() + " latency_ms="
                            + TimeUnit.NANOSECONDS.toMillis(report.nanos())
                            + (report.status() == 0 ? "" : " status=" + report.status())
                            + (report.reason() == null ? "" : " reason=" + report.reason())
                            + (report.cause() == null ? "" : " cause=\"" + report.cause() + "\"")
                            + (suppressed <= 0 ? "" : " suppressed=" + suppressed));
        }
    }

    void noThread(String destination, Throwable failure, long now) {
        if (admit("threads", now) >= 0) {
            Engine.LOG.log(
                    Level.ERROR, "No thread could be started for " + destination + ", whose events wait", failure);
        }
    }

    /** Returns how many lines like it were left out before this one, or -1 if it is left out too. */
    private synchronized int admit(String kind, long now) {
        Line line = lines.computeIfAbsent(kind, key -> new Line());
        if (now < line.quietUntil) {
            line.suppressed++;
            return -1;
        }
        int suppressed = line.suppressed;
        line.quietUntil = now + QUIET;
        line.suppressed = 0;
        return suppressed;
    }
}
