package dev.outboxee.jpa.internal.store;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event whose row is written, and whose deliveries are still to be.
 *
 * @param deduplication a hash of its tenant, topic and deduplication key, if it has such a key
 * @param notBefore the end of its delay, if it has one
 */
public record Fired(
        UUID id,
        String topic,
        @Nullable UUID deduplication,
        @Nullable Instant notBefore) {}
