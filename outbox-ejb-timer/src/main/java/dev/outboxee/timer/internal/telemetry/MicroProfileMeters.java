package dev.outboxee.timer.internal.telemetry;

import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Unmanaged;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetadataBuilder;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;
import org.eclipse.microprofile.metrics.Timer;

/** MicroProfile Metrics. The timers' buckets are in this jar's {@code microprofile-config.properties}. */
final class MicroProfileMeters implements Meters {
    @Inject
    MetricRegistry registry;

    /** A server gives a registry only to a real injection point, and a bean with one would not deploy where there is none. */
    static Optional<Meters> find(BeanManager beans) {
        return beans.getBeans(MetricRegistry.class).isEmpty()
                ? Optional.empty()
                : Optional.of(new Unmanaged<>(beans, MicroProfileMeters.class)
                        .newInstance()
                        .produce()
                        .inject()
                        .get());
    }

    @Override
    public LongConsumer counter(Metric metric, List<String> labels) {
        return registry.counter(metadata(metric).build(), tags(metric, labels))::inc;
    }

    @Override
    public LongConsumer timer(Metric metric, List<String> labels) {
        Timer timer = registry.timer(metadata(metric).build(), tags(metric, labels));
        return nanos -> timer.update(Duration.ofNanos(nanos));
    }

    @Override
    public void gauge(Metric metric, List<String> labels, DoubleSupplier value) {
        registry.gauge(metadata(metric).build(), value::getAsDouble, tags(metric, labels));
    }

    @Override
    public void close() {
        Arrays.stream(Metric.values()).forEach(metric -> registry.remove(metric.id));
    }

    private static MetadataBuilder metadata(Metric metric) {
        return Metadata.builder().withName(metric.id).withDescription(metric.description);
    }

    private static Tag[] tags(Metric metric, List<String> labels) {
        return IntStream.range(0, labels.size())
                .mapToObj(i -> new Tag(metric.labels.get(i), labels.get(i)))
                .toArray(Tag[]::new);
    }
}
