package dev.outboxee.timer.internal.container;

import static java.util.Objects.requireNonNull;

import dev.outboxee.Delivery;
import dev.outboxee.PermanentFailure;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.timer.internal.engine.Destination;
import jakarta.json.bind.Jsonb;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brings a payload to its class's version, reads it, and calls the topic's handler. */
final class HandlerReceiver implements Destination.Receiver {
    private record Reading(HandlerMethod.Bound handler, Jsonb reader) {}

    private final Map<String, Reading> byTopic = new HashMap<>();
    private final Conversions conversions;
    private final Shaping shaping;
    private final Jsonb json;

    HandlerReceiver(List<HandlerMethod.Bound> handlers, Conversions conversions, Shaping shaping, Jsonb json) {
        this.conversions = conversions;
        this.shaping = shaping;
        this.json = json;
        for (HandlerMethod.Bound handler : handlers) {
            Reading reading = new Reading(handler, handler.method().awkward() ? new RecordReader().json : json);
            handler.method().topics().forEach(topic -> byTopic.put(topic, reading));
        }
    }

    @Override
    public @Nullable String receive(StoredEvent stored, int attempt) throws Throwable {
        Reading reading = requireNonNull(byTopic.get(stored.topic()));
        HandlerMethod method = reading.handler().method();
        Delivery delivery = shaping.filtered(
                StoredDelivery.of(conversions.convert(stored, method.topic(), method.version()), attempt, json));
        Object event;
        try {
            event = requireNonNull(
                    reading.reader().fromJson(delivery.payload(), method.eventType()), "The payload is null");
        } catch (RuntimeException e) {
            throw new PermanentFailure(
                    "The stored event cannot be read as " + method.eventType().getSimpleName(), e);
        }
        try {
            return (String) reading.handler().invoker().invoke(method.arguments(event, delivery));
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
