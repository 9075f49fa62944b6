package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Lane;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event whose row is written, and whose deliveries are still to be.
 *
 * @param tenant its {@link Lane#tenant()}
 * @param deduplication a hash of its tenant, topic and deduplication key, if it has such a key
 * @param notBefore the end of its delay, if it has one
 * @param cdc the destination that its row is marked for, if any
 */
public record Fired(
        UUID id,
        String topic,
        long tenant,
        @Nullable UUID deduplication,
        @Nullable Instant notBefore,
        @Nullable String cdc) {
    /** One with no delay, deduplication or mark. */
    public Fired(UUID id, String topic, @Nullable String tenant) {
        this(id, topic, Lane.of(tenant, null).tenant(), null, null, null);
    }
}
