package dev.outboxee.admin;

import dev.outboxee.OutboxException;

/** An action does not fit the present state, and changed nothing. */
public final class Conflict extends OutboxException {
    private static final long serialVersionUID = 1L;

    /** The message says what is in the way. */
    public Conflict(String message) {
        super(message);
    }
}
