package dev.outboxee.timer.internal.telemetry;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableDoubleGauge;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;

/** OpenTelemetry's metrics, under names that reach Prometheus as those of {@link MicroProfileMeters} do. */
final class OpenTelemetryMeters implements Meters {
    private static final List<Double> BUCKETS = List.of(0.005, 0.025, 0.1, 0.5, 2.5, 10.0, 60.0, 600.0, 3600.0);

    private final Meter meter;
    private final Queue<ObservableDoubleGauge> gauges = new ConcurrentLinkedQueue<>();

    private OpenTelemetryMeters(OpenTelemetry telemetry) {
        this.meter = telemetry.getMeter("dev.outboxee");
    }

    static Optional<Meters> find(BeanManager beans) {
        return beans.createInstance().select(OpenTelemetry.class).stream()
                .findFirst()
                .map(OpenTelemetryMeters::new);
    }

    @Override
    public LongConsumer counter(Metric metric, List<String> labels) {
        LongCounter counter = meter.counterBuilder(metric.id)
                .setDescription(metric.description)
                .build();
        Attributes attributes = attributes(metric, labels);
        return count -> counter.add(count, attributes);
    }

    @Override
    public LongConsumer timer(Metric metric, List<String> labels) {
        DoubleHistogram histogram = meter.histogramBuilder(metric.id)
                .setDescription(metric.description)
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(BUCKETS)
                .build();
        Attributes attributes = attributes(metric, labels);
        return nanos -> histogram.record(nanos / 1e9, attributes);
    }

    @Override
    public void gauge(Metric metric, List<String> labels, DoubleSupplier value) {
        Attributes attributes = attributes(metric, labels);
        gauges.add(meter.gaugeBuilder(metric.id)
                .setDescription(metric.description)
                .buildWithCallback(reading -> reading.record(value.getAsDouble(), attributes)));
    }

    @Override
    public void close() {
        gauges.forEach(ObservableDoubleGauge::close);
    }

    private static Attributes attributes(Metric metric, List<String> labels) {
        AttributesBuilder attributes = Attributes.builder();
        for (int i = 0; i < labels.size(); i++) {
            attributes.put(metric.labels.get(i), labels.get(i));
        }
        return attributes.build();
    }
}
