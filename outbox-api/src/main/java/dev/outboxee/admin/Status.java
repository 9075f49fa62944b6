package dev.outboxee.admin;

import dev.outboxee.OutboxException;
import java.util.Arrays;
import java.util.Locale;

/** Where a delivery stands. */
public enum Status {
    PENDING,
    BLOCKED,
    DELIVERING,
    /** It will be retried. */
    FAILED,
    DELIVERED,
    DEAD_LETTER,
    DISCARDED;

    /** Reads a status in any letter case, with a space or a hyphen for the underscore. */
    public static Status of(String text) {
        try {
            return valueOf(text.strip().toUpperCase(Locale.ROOT).replaceAll("[ -]", "_"));
        } catch (IllegalArgumentException e) {
            throw new OutboxException("The status is not one of " + Arrays.toString(values()), e);
        }
    }

    /** Whether the delivery has not finished. */
    public boolean open() {
        return this != DELIVERED && this != DISCARDED;
    }

    /** As the tables, the metrics and the REST API write it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
