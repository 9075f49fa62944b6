package dev.outboxee;

/** Thrown by a handler when no retry can help. The delivery becomes a dead letter at once. */
public class PermanentFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Keeps the reason as the delivery's last error. */
    public PermanentFailure(String reason) {
        super(reason);
    }

    /** Keeps the reason and its cause as the delivery's last error. */
    public PermanentFailure(String reason, Throwable cause) {
        super(reason, cause);
    }
}
