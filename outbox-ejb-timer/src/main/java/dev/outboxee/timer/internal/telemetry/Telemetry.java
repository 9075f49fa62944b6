package dev.outboxee.timer.internal.telemetry;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.admin.Depth;
import dev.outboxee.spi.Census;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Tracing;
import dev.outboxee.timer.internal.engine.Engine;
import dev.outboxee.timer.internal.engine.Monitor;
import dev.outboxee.timer.internal.engine.Report;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Finds what the server offers for metrics and traces, and keeps what a scrape or a health check reads. */
@ApplicationScoped
public class Telemetry {
    @Inject
    BeanManager beans;

    private volatile @Nullable Meters meters;
    private volatile @Nullable Recorder recorder;
    private volatile @Nullable Census census;
    private volatile long countedAt = System.nanoTime();
    private volatile @Nullable Engine engine;

    @Produces
    Tracing tracing() {
        return (OptionalApis.has("io.opentelemetry.api.OpenTelemetry")
                        ? OpenTelemetryTracing.find(beans)
                        : Optional.<Tracing>empty())
                .orElse(Tracing.NONE);
    }

    /** Registers the metrics, and returns what the engine reports to. */
    public Monitor start(List<String> destinations) {
        Meters found = (OptionalApis.has("org.eclipse.microprofile.metrics.annotation.RegistryScope")
                        ? MicroProfileMeters.find(beans)
                        : Optional.<Meters>empty())
                .or(() -> OptionalApis.has("io.opentelemetry.api.metrics.Meter")
                        ? OpenTelemetryMeters.find(beans)
                        : Optional.empty())
                .orElse(null);
        Recorder series = found == null ? null : new Recorder(found);
        if (found != null && series != null) {
            destinations.forEach(series::announce);
            found.gauge(Metric.CENSUS_AGE, List.of(), () -> (System.nanoTime() - countedAt) / 1e9);
        }
        beans.getExtension(OptionalApis.class).health(this::summary);
        meters = found;
        recorder = series;
        Tracing tracing = tracing();
        return new Monitor() {
            @Override
            public Tracing tracing() {
                return tracing;
            }

            @Override
            public void attempted(Report report) {
                if (series != null) {
                    series.attempted(report);
                }
            }

            @Override
            public void refused(String destination, int results) {
                if (series != null) {
                    series.count(results, Metric.LATE_RESULTS, Registry.family(destination));
                }
            }
        };
    }

    public void watch(Engine running) {
        engine = running;
        Optional.ofNullable(meters)
                .ifPresent(found -> found.gauge(
                        Metric.TICK_AGE, List.of(), () -> running.sinceTick().toMillis() / 1e3));
    }

    public void counted(Census latest) {
        census = latest;
        countedAt = System.nanoTime();
        Optional.ofNullable(recorder).ifPresent(series -> series.counted(latest));
    }

    public void stop() {
        engine = null;
        Optional.ofNullable(meters).ifPresent(Meters::close);
    }

    /** The figures of the health check. */
    private Map<String, Long> summary() {
        Map<String, Long> data = new LinkedHashMap<>();
        Census latest = census;
        if (latest != null) {
            Depth total = latest.total();
            data.put("backlog", total.backlog());
            data.put("deadLetters", total.deadLetters());
            data.put("blocked", total.blocked());
            data.put("stuck", total.stuck());
            data.put(
                    "unrouted",
                    latest.unrouted().values().stream()
                            .mapToLong(count -> count)
                            .sum());
            data.put(
                    "oldestAgeSeconds",
                    Duration.between(requireNonNullElse(total.oldest(), latest.at()), latest.at())
                            .toSeconds());
        }
        data.put("censusAgeSeconds", TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - countedAt));
        Optional.ofNullable(engine)
                .ifPresent(running ->
                        data.put("tickAgeSeconds", running.sinceTick().toSeconds()));
        return data;
    }
}
