package dev.outboxee.admin;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who did what, when and why.
 *
 * @param action {@code replay}, {@code edit}, {@code discard}, {@code pause}, {@code resume}, {@code throttle}, {@code
 *     unsubscribe}, {@code retire}, {@code erase}, {@code mode} or {@code backfill}
 * @param detail the filter, the rate, or the fields that an edit changed
 * @param affected how many deliveries, or for an erasure events, it has changed so far
 * @param finished false while a bulk action runs, and for good if its node died
 */
public record AuditEntry(
        UUID id,
        Instant at,
        String actor,
        String action,
        @Nullable String destination,
        @Nullable UUID eventId,
        String detail,
        String reason,
        long affected,
        boolean finished) {}
