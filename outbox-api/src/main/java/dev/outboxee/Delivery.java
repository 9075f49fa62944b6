package dev.outboxee;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One attempt to bring an event to a destination. */
public interface Delivery {

    /** The idempotency key: the same on every attempt and at every destination. */
    UUID eventId();

    /** The event's {@link Outbox#value() topic}. */
    String topic();

    /** The event's {@link Outbox.Key key}, or null if it has none. */
    @Nullable
    String key();

    /** The event's {@link Outbox.Tenant tenant}, or null if it has none. */
    @Nullable
    String tenant();

    /** The {@link Outbox#version() version} of {@link #payload()}, after any conversion. */
    int schemaVersion();

    /** When the event was fired, by the database's clock. */
    Instant createdAt();

    /** The attempt's number, from 1. It repeats after a crash, a quick retry or a {@link RetryLater}. */
    int attempt();

    /** The event's {@link Outbox.Header headers}. */
    Map<String, String> headers();

    /** The event as JSON text: as it was stored, unless it has been converted to another version. */
    String payload();

    /**
     * The W3C {@code traceparent} and {@code tracestate} to send on, by name: this attempt's, or on a node without a tracer the
     * write's. It is empty if there is no trace.
     */
    Map<String, String> traceContext();
}
