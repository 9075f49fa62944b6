package dev.outboxee.timer.internal.engine;

/** Thrown by a receiver for an event that its destination does not want. The delivery is discarded with the reason. */
public final class Skip extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Skip(String reason) {
        super(reason, null, false, false);
    }
}
