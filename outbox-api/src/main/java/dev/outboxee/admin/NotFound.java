package dev.outboxee.admin;

import dev.outboxee.OutboxException;

/** What an action names does not exist. */
public final class NotFound extends OutboxException {
    private static final long serialVersionUID = 1L;

    /** The message says what is missing. */
    public NotFound(String message) {
        super(message);
    }
}
