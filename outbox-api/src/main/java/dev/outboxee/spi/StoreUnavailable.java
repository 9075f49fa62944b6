package dev.outboxee.spi;

import dev.outboxee.OutboxException;

/** A database call failed in a way that may pass. */
public final class StoreUnavailable extends OutboxException {
    private static final long serialVersionUID = 1L;

    public StoreUnavailable(String message, Throwable cause) {
        super(message, cause);
    }
}
