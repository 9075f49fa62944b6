package dev.outboxee.jpa.internal.capture;

import dev.outboxee.spi.Lane;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of the event table. It is only ever inserted, and the database gives it its time. */
@Entity(name = "OutboxEvent")
public class EventEntity {

    @Id
    private UUID id;

    @Column(name = "aggregatetype")
    private String aggregateType;

    @Column(name = "aggregateid")
    private @Nullable String key;

    @Column(name = "type")
    private String topic;

    @Column(name = "payload")
    private String payload;

    @Column(name = "tenant")
    private @Nullable String tenant;

    @Column(name = "schema_version")
    private int version;

    @Column(name = "headers")
    private @Nullable String headers;

    @Column(name = "lane")
    private UUID lane;

    @Column(name = "payload_bytes")
    private int bytes;

    @Column(name = "cdc")
    private @Nullable String cdc;

    @Column(name = "shadow")
    private boolean shadow;

    @Column(name = "masks")
    private @Nullable String masks;

    @Column(name = "traceparent")
    private @Nullable String traceParent;

    @Column(name = "tracestate")
    private @Nullable String traceState;

    @SuppressWarnings("NullAway.Init") // JPA requires it, and would fill the fields itself.
    protected EventEntity() {}

    EventEntity(
            UUID id,
            String topic,
            int version,
            @Nullable String key,
            @Nullable String tenant,
            @Nullable String headers,
            String payload,
            int bytes,
            @Nullable String cdc,
            boolean shadow,
            @Nullable String masks) {
        this.shadow = shadow;
        this.id = id;
        this.aggregateType = topic.split("\\.", 2)[0];
        this.key = key;
        this.topic = topic;
        this.payload = payload;
        this.tenant = tenant;
        this.version = version;
        this.headers = headers;
        this.lane = Lane.of(tenant, key).uuid();
        this.bytes = bytes;
        this.cdc = cdc;
        this.masks = masks;
    }

    long tenantHash() {
        return Lane.of(lane).tenant();
    }

    UUID id() {
        return id;
    }

    /** A caller chooses the state, and W3C Trace Context lets a long one be dropped. */
    void trace(Map<String, String> context) {
        traceParent = context.get("traceparent");
        String state = context.get("tracestate");
        traceState = state == null || state.length() > 512 ? null : state;
    }

    public String payload() {
        return payload;
    }
}
