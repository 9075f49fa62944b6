package dev.outboxee.timer.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.outboxee.spi.StoreUnavailable;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;

/** Logs the start and the end of a database outage once each, and a reminder every minute between them. */
final class StoreHealth {
    private static final long REMINDER = TimeUnit.MINUTES.toNanos(1);

    private final String subject;
    private boolean failing;
    private long quietUntil = Long.MIN_VALUE;

    StoreHealth(String subject) {
        this.subject = subject;
    }

    synchronized void failed(Throwable failure, long now) {
        if (now >= quietUntil) {
            failing = true;
            quietUntil = now + REMINDER;
            String message = subject + " is held up, loses nothing, and will keep trying";
            if (failure instanceof StoreUnavailable) {
                // A driver's message may quote a statement's values, and a stored error may quote a payload.
                Throwable cause = failure.getCause();
                String state = cause instanceof SQLException sql ? ", SQL state " + sql.getSQLState() : "";
                Engine.LOG.log(
                        Level.WARNING,
                        message + ": the database call failed with "
                                + requireNonNull(cause).getClass().getName() + state);
                Engine.LOG.log(Level.DEBUG, message, failure);
            } else {
                Engine.LOG.log(Level.ERROR, message, failure);
            }
        }
    }

    synchronized void worked() {
        if (failing) {
            failing = false;
            Engine.LOG.log(Level.INFO, subject + " can use its database again");
        }
    }
}
