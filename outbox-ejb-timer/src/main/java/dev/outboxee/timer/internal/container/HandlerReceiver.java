package dev.outboxee.timer.internal.container;

import static java.util.Objects.requireNonNull;

import dev.outboxee.PermanentFailure;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.timer.internal.engine.Destination;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.json.bind.Jsonb;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a payload into its class, and calls the topic's handler with the request context active. */
final class HandlerReceiver implements Destination.Receiver {
    private final Map<String, Handler> byTopic;
    private final BeanManager beans;
    private final Jsonb json;
    private final Map<String, Jsonb> readers;

    /** A controller remembers whether it activated the context, so threads cannot share one. */
    private final ThreadLocal<RequestContextController> requests;

    HandlerReceiver(List<Handler> handlers, BeanManager beans, Jsonb json) {
        this.byTopic = handlers.stream().collect(Collectors.toMap(Handler::topic, handler -> handler));
        this.beans = beans;
        this.json = json;
        this.readers = handlers.stream()
                .collect(Collectors.toMap(
                        Handler::topic,
                        handler -> handler.shape().hasAwkwardRecord() ? new RecordReader().json : json));
        this.requests = ThreadLocal.withInitial(() ->
                beans.createInstance().select(RequestContextController.class).get());
    }

    @Override
    public @Nullable String receive(StoredEvent stored, int attempt) throws Throwable {
        Handler handler = requireNonNull(byTopic.get(stored.topic()));
        Object event;

        try {
            Jsonb reader = requireNonNull(readers.get(stored.topic()));
            event = requireNonNull(reader.fromJson(stored.payload(), handler.eventType()), "The payload is null");

        } catch (RuntimeException e) {
            throw new PermanentFailure(
                    "The stored event cannot be read as " + handler.eventType().getSimpleName(), e);
        }
        RequestContextController request = requests.get();
        request.activate();
        try {
            return handler.invoke(beans, event, StoredDelivery.of(stored, attempt, json));
        } finally {
            request.deactivate();
        }
    }
}
