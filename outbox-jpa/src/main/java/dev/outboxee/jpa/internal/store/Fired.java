package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.Lane;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event whose row is written, and whose deliveries are still to be.
 *
 * @param topics its topic, and then the former names of that
 * @param shadow whether only shadow destinations may get it
 * @param tenant its {@link Lane#tenant()}
 * @param deduplication a hash of its tenant, topic and deduplication key, if it has such a key
 * @param notBefore the end of its delay, if it has one
 * @param cdc the destination that its row is marked for, if any
 */
public record Fired(
        UUID id,
        List<String> topics,
        boolean shadow,
        long tenant,
        @Nullable UUID deduplication,
        @Nullable Instant notBefore,
        @Nullable String cdc) {
    /** One with no delay, deduplication or mark. */
    public Fired(UUID id, String topic, @Nullable String tenant) {
        this(id, List.of(topic), false, Lane.of(tenant, null).tenant(), null, null, null);
    }

    public String topic() {
        return topics.get(0);
    }
}
