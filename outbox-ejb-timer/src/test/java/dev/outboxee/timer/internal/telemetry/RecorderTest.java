package dev.outboxee.timer.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.admin.Depth;
import dev.outboxee.admin.Status;
import dev.outboxee.spi.Census;
import dev.outboxee.spi.Outcome;
import dev.outboxee.timer.internal.engine.Report;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecorderTest {
    private static final Instant NOW = Instant.parse("2040-01-01T00:00:00Z");

    private final Map<String, DoubleSupplier> series = new HashMap<>();
    private final Recorder recorder = new Recorder(new Meters() {
        @Override
        public LongConsumer counter(Metric metric, List<String> labels) {
            LongAdder sum = new LongAdder();
            gauge(metric, labels, sum::doubleValue);
            return sum::add;
        }

        @Override
        public LongConsumer timer(Metric metric, List<String> labels) {
            return counter(metric, labels);
        }

        @Override
        public void gauge(Metric metric, List<String> labels, DoubleSupplier value) {
            assertThat(labels).hasSameSizeAs(metric.labels);
            assertThat(series.put(metric.id + labels, value)).isNull();
        }

        @Override
        public void close() {}
    });

    @Test
    void tenThousandEndpointsAndTopicsMakeFewSeriesAndLoseNoCount() {
        recorder.counted(new Census(
                NOW,
                IntStream.range(0, 10_000)
                        .mapToObj(i -> new Census.Line(
                                "webhook:e" + i,
                                "topic" + i,
                                Status.BLOCKED,
                                new Depth(0, 0, 0, 0, 0, 2, 0, NOW.minusSeconds(i))))
                        .toList()));
        for (int i = 1; i <= 10_000; i++) {
            recorder.attempted(new Report(
                    UUID.randomUUID(),
                    "topic" + i,
                    "webhook:e" + i,
                    i,
                    Outcome.Kind.FAILED,
                    "rebuffed",
                    500 + i % 100,
                    null,
                    1,
                    1));
        }

        assertThat(series).hasSizeLessThan(Recorder.MOST_TOPICS + 20);
        assertThat(Stream.of(
                                "outbox.blocked[webhook:*]",
                                "outbox.depth[webhook:*, (other), blocked]",
                                "outbox.oldest.age.seconds[webhook:*, blocked]",
                                "outbox.errors[webhook:*, http_5xx]",
                                "outbox.retries[webhook:*, 3-5]")
                        .map(name -> series.get(name).getAsDouble()))
                .containsExactly(20_000.0, 19_600.0, 9_999.0, 10_000.0, 3.0);

        recorder.counted(new Census(NOW, List.of()));
        assertThat(series.get("outbox.blocked[webhook:*]").getAsDouble()).isZero();
    }
}
