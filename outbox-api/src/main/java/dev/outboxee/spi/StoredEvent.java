package dev.outboxee.spi;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event as it was read back.
 *
 * @param headers a JSON object of strings, or null for none
 * @param trace the context of its {@link Tracing#write write}
 */
public record StoredEvent(
        UUID id,
        String topic,
        @Nullable String key,
        @Nullable String tenant,
        int schemaVersion,
        Instant createdAt,
        @Nullable String headers,
        String payload,
        Map<String, String> trace) {
    public StoredEvent withTopic(String name) {
        return name.equals(topic)
                ? this
                : new StoredEvent(id, name, key, tenant, schemaVersion, createdAt, headers, payload, trace);
    }

    public StoredEvent withPayload(int version, String json) {
        return new StoredEvent(id, topic, key, tenant, version, createdAt, headers, json, trace);
    }

    public StoredEvent withTrace(Map<String, String> context) {
        return new StoredEvent(id, topic, key, tenant, schemaVersion, createdAt, headers, payload, context);
    }

    /** Leaves the payload out, so that it cannot reach a log. */
    @Override
    public String toString() {
        return topic + " " + id;
    }
}
