package dev.outboxee.spi;

import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes spans, where the server has a tracer. A trace context is a map with {@code traceparent} and {@code tracestate}. */
public interface Tracing {
    /** Records nothing, and passes a stored context on as it is. */
    Tracing NONE = new Tracing() {
        @Override
        public Span write(String topic, UUID eventId) {
            return Map::of;
        }

        @Override
        public Span attempt(String destination, StoredEvent event, int attempt) {
            return event::trace;
        }
    };

    /** Starts the span of an event's write, under the caller's. */
    Span write(String topic, UUID eventId);

    /** Starts the span of a try at a delivery, under that of the write. */
    Span attempt(String destination, StoredEvent event, int attempt);

    /** A span that has started. */
    interface Span {
        Map<String, String> context();

        /** Makes this the thread's current span, until the result is run. */
        default Runnable enter() {
            return () -> {};
        }

        /** The reason is a normalised one, or null for success. */
        default void end(@Nullable String reason) {}
    }
}
