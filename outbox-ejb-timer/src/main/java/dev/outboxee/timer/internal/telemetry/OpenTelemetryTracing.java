package dev.outboxee.timer.internal.telemetry;

import dev.outboxee.spi.Registry;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Tracing;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Spans through OpenTelemetry. The stored context is always in the W3C form, whatever the server propagates. */
final class OpenTelemetryTracing implements Tracing {
    private static final TextMapGetter<Map<String, String>> STORED = new TextMapGetter<>() {
        @Override
        public Iterable<String> keys(Map<String, String> context) {
            return context.keySet();
        }

        @Override
        public @Nullable String get(@Nullable Map<String, String> context, String name) {
            return context == null ? null : context.get(name);
        }
    };

    private final Tracer tracer;

    private OpenTelemetryTracing(OpenTelemetry telemetry) {
        this.tracer = telemetry.getTracer("dev.outboxee");
    }

    static Optional<Tracing> find(BeanManager beans) {
        return beans.createInstance().select(OpenTelemetry.class).stream()
                .findFirst()
                .map(OpenTelemetryTracing::new);
    }

    @Override
    public Span write(String topic, UUID eventId) {
        return new Started(
                builder("create " + topic, SpanKind.PRODUCER, topic, eventId).startSpan());
    }

    @Override
    public Span attempt(String destination, StoredEvent event, int attempt) {
        return new Started(builder(
                        "deliver " + Registry.family(destination), SpanKind.CONSUMER, event.topic(), event.id())
                .setParent(W3CTraceContextPropagator.getInstance().extract(Context.root(), event.trace(), STORED))
                .setAttribute("outbox.destination", destination)
                .setAttribute("outbox.attempt", attempt)
                .startSpan());
    }

    private SpanBuilder builder(String name, SpanKind kind, String topic, UUID eventId) {
        return tracer.spanBuilder(name)
                .setSpanKind(kind)
                .setAttribute("messaging.system", "outbox")
                .setAttribute("messaging.destination.name", topic)
                .setAttribute("messaging.message.id", eventId.toString());
    }

    private record Started(io.opentelemetry.api.trace.Span span) implements Span {
        @Override
        public Map<String, String> context() {
            Map<String, String> context = new HashMap<>();
            W3CTraceContextPropagator.getInstance()
                    .inject(Context.root().with(span), context, (carrier, name, value) -> context.put(name, value));
            return Collections.unmodifiableMap(context);
        }

        @Override
        @SuppressWarnings("MustBeClosedChecker") // The caller closes it by running the result.
        public Runnable enter() {
            return span.makeCurrent()::close;
        }

        @Override
        public void end(@Nullable String reason) {
            if (reason != null) {
                span.setStatus(StatusCode.ERROR).setAttribute("error.type", reason);
            }
            span.end();
        }
    }
}
