package dev.outboxee;

/** The outbox refused an event, a setting or a handler, or could not use its database. The message has the remedy. */
public class OutboxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A refusal. */
    public OutboxException(String message) {
        super(message);
    }

    /** A failure with an underlying cause. */
    public OutboxException(String message, Throwable cause) {
        super(message, cause);
    }
}
