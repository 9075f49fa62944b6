package dev.outboxee.timer.internal.container;

import dev.outboxee.Delivery;
import dev.outboxee.spi.StoredEvent;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@link Delivery} that a handler sees. */
record StoredDelivery(StoredEvent event, int attempt, Map<String, String> headers) implements Delivery {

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
    public String payload() {
        return event.payload();
    }

    @Override
    public String toString() {
        return event + ", attempt " + attempt;
    }
}
