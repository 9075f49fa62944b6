package dev.outboxee.jpa.internal.capture;

import dev.outboxee.jpa.internal.store.Fired;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.jpa.internal.store.PayloadWriter;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Text;
import jakarta.json.bind.Jsonb;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns an event object into its row, or refuses it before anything is written. */
public final class Encoder {

    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    /** The row, and what its deliveries need. */
    public record Encoded(EventEntity entity, Fired fired) {}

    private final SensitivePaths paths = new SensitivePaths();
    private final Jsonb json;
    private final long maxPayload;
    private final Map<Class<?>, EventType> types = new ConcurrentHashMap<>();

    public Encoder(Jsonb json, Settings settings) {
        this.json = json;
        this.maxPayload = settings.maxPayload();
    }

    EventType type(Object event) {
        return types.computeIfAbsent(event.getClass(), EventType::new);
    }

    public Encoded encode(Object event, JdbcStore store, boolean shadow, Instant now) {
        EventType type = type(event);
        String key = type.key(event);
        String tenant = type.tenant(event);
        Map<String, String> headers = type.headers(event);
        String cdc = shadow ? null : store.cdcDestination(type.topics);
        if (cdc != null && (type.notBefore(event) != null || type.deduplicationKey(event) != null)) {
            throw type.refusal(JdbcStore.cdcRefusal(cdc));
        }
        PayloadWriter payload = serialise(type, event);

        EventEntity entity = new EventEntity(
                EventIds.next(now),
                type.topic,
                type.version,
                key,
                tenant,
                headers.isEmpty() ? null : json.toJson(headers),
                payload.json(),
                payload.bytes(),
                cdc,
                shadow,
                masks(type, event));
        return new Encoded(
                entity,
                new Fired(
                        entity.id(),
                        type.topics,
                        shadow,
                        entity.tenantHash(),
                        deduplication(type, tenant, event),
                        delay(type, event, now),
                        cdc));
    }

    private @Nullable String masks(EventType type, Object event) {
        Set<String> masks = new TreeSet<>(type.sensitiveLabels);
        paths.collect(event, masks);
        return masks.isEmpty() ? null : String.join("\n", masks);
    }

    private PayloadWriter serialise(EventType type, Object event) {
        PayloadWriter payload = new PayloadWriter(maxPayload);
        try {
            json.toJson(event, payload);
        } catch (RuntimeException | StackOverflowError e) {
            if (!payload.overflowed()) {
                throw type.refusal(
                        "cannot be written as JSON; see the cause, and mark what should not be stored with @JsonbTransient",
                        e);
            }
        }
        if (payload.overflowed()) {
            throw type.refusal("is larger than outbox.max-payload-size (" + maxPayload
                    + " bytes of JSON); send a reference to the data, or raise the limit");
        }
        return payload;
    }

    /** No part can hold a NUL, so it separates them. The topic's first name is used, so that a key outlasts a rename. */
    private static @Nullable UUID deduplication(EventType type, @Nullable String tenant, Object event) {
        String key = type.deduplicationKey(event);
        return key == null
                ? null
                : Text.digest(
                        type.topics.get(type.topics.size() - 1) + '\0' + key + (tenant == null ? "" : '\0' + tenant));
    }

    private static @Nullable Instant delay(EventType type, Object event, Instant now) {
        Instant notBefore = type.notBefore(event);
        if (notBefore != null && notBefore.isAfter(LATEST)) {
            throw type.refusal(
                    "is delayed until " + notBefore + ", and the limit is " + LATEST + "; give an earlier time");
        }
        return notBefore != null && notBefore.isAfter(now) ? notBefore : null;
    }
}
