package dev.outboxee.timer.internal.container;

import dev.outboxee.Delivery;
import dev.outboxee.PermanentFailure;
import dev.outboxee.spi.StoredEvent;
import jakarta.json.bind.Jsonb;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@link Delivery} that a handler or a sender sees. */
record StoredDelivery(StoredEvent event, int attempt, Map<String, String> headers) implements Delivery {

    static StoredDelivery of(StoredEvent event, int attempt, Jsonb json) {
        try {
            Map<?, ?> headers = event.headers() == null ? Map.of() : json.fromJson(event.headers(), Map.class);
            return new StoredDelivery(
                    event,
                    attempt,
                    headers.isEmpty()
                            ? Map.of()
                            : headers.entrySet().stream()
                                    .collect(Collectors.toUnmodifiableMap(
                                            header -> (String) header.getKey(), header -> (String) header.getValue())));
        } catch (RuntimeException e) {
            throw new PermanentFailure("The stored event's headers cannot be read", e);
        }
    }

    @Override
    public UUID eventId() {
        return event.id();
    }

    @Override
    public String topic() {
        return event.topic();
    }

    @Override
    public @Nullable String key() {
        return event.key();
    }

    @Override
    public @Nullable String tenant() {
        return event.tenant();
    }

    @Override
    public int schemaVersion() {
        return event.schemaVersion();
    }

    @Override
    public Instant createdAt() {
        return event.createdAt();
    }

    @Override
    public Map<String, String> traceContext() {
        return event.trace();
    }

    @Override
    public String payload() {
        return event.payload();
    }

    @Override
    public String toString() {
        return event + ", attempt " + attempt;
    }
}
