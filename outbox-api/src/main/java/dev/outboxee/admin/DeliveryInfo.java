package dev.outboxee.admin;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One event's journey to one destination.
 *
 * @param nextAttemptAt when a retry or a delayed event is due
 * @param receipt what the receiver answered, or why the delivery was discarded
 */
public record DeliveryInfo(
        UUID eventId,
        String topic,
        @Nullable String key,
        @Nullable String tenant,
        Instant createdAt,
        String destination,
        Status status,
        int attempts,
        @Nullable Instant lastAttemptAt,
        @Nullable Instant nextAttemptAt,
        @Nullable Instant discardedAt,
        @Nullable String lastError,
        @Nullable String receipt,
        boolean erased) {}
