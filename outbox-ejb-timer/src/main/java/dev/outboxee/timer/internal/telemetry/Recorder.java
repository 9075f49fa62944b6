package dev.outboxee.timer.internal.telemetry;

import dev.outboxee.admin.Depth;
import dev.outboxee.spi.Census;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Registry;
import dev.outboxee.timer.internal.engine.Report;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Turns reports and censuses into series. Registered destinations share a label, tenants have none, and topics are capped. */
final class Recorder {
    static final int MOST_TOPICS = 200;

    private record Series(Metric metric, List<String> labels) {}

    /** The series that every delivery touches. */
    private record Usual(LongConsumer delivered, LongConsumer duration, LongConsumer latency) {}

    private final Meters meters;
    private final Map<String, Usual> usual = new ConcurrentHashMap<>();
    private final Map<Series, LongConsumer> counters = new ConcurrentHashMap<>();
    private final Set<Series> gauges = new HashSet<>();
    private final Set<String> topics = new HashSet<>();
    private volatile Map<Series, Double> readings = Map.of();

    Recorder(Meters meters) {
        this.meters = meters;
    }

    /** Starts a destination's series at zero, so that a rate sees its first failure. */
    synchronized void announce(String destination) {
        usual(destination);
        count(0, Metric.ATTEMPTS, destination, "failed");
        count(0, Metric.ATTEMPTS, destination, "dead_letter");
        count(0, Metric.RETRIES, destination, "2");
        count(0, Metric.LATE_RESULTS, destination);
        Stream.of(Metric.DEAD_LETTERS, Metric.BLOCKED, Metric.STUCK, Metric.SCHEDULED)
                .forEach(metric -> register(new Series(metric, List.of(destination))));
    }

    void attempted(Report report) {
        String destination = Registry.family(report.destination());
        Usual series = usual(destination);
        series.duration().accept(report.nanos());
        if (report.kind() == Outcome.Kind.DELIVERED) {
            series.delivered().accept(1);
            series.latency().accept(report.sinceCommit());
        } else {
            count(1, Metric.ATTEMPTS, destination, report.outcome());
        }
        if (report.kind() == Outcome.Kind.FAILED || report.kind() == Outcome.Kind.DEAD) {
            count(
                    1,
                    Metric.ERRORS,
                    destination,
                    report.status() == 0 ? String.valueOf(report.reason()) : "http_" + report.status() / 100 + "xx");
        }
        int attempt = report.attempt();
        if (attempt > 1) {
            count(
                    1,
                    Metric.RETRIES,
                    destination,
                    attempt == 2
                            ? "2"
                            : attempt <= 5 ? "3-5" : attempt <= 10 ? "6-10" : attempt <= 25 ? "11-25" : "26+");
        }
    }

    void count(long amount, Metric metric, String... labels) {
        counters.computeIfAbsent(new Series(metric, List.of(labels)), series -> meters.counter(metric, series.labels()))
                .accept(amount);
    }

    /** A series that the census no longer has reads 0. */
    synchronized void counted(Census census) {
        Map<Series, Double> next = new HashMap<>();
        next.put(
                new Series(Metric.UNROUTED, List.of()),
                census.unrouted().values().stream().mapToDouble(count -> count).sum());
        for (Census.Line line : census.lines()) {
            String destination = Registry.family(line.destination());
            String status = line.status().toString();
            Depth depth = line.depth();
            if (topics.size() < MOST_TOPICS) {
                topics.add(line.topic());
            }
            String topic = topics.contains(line.topic()) ? line.topic() : "(other)";
            next.merge(
                    new Series(Metric.DEPTH, List.of(destination, topic, status)),
                    (double) (depth.backlog() + depth.deadLetters()),
                    Double::sum);
            if (depth.oldest() != null) {
                next.merge(
                        new Series(Metric.OLDEST, List.of(destination, status)),
                        Math.max(
                                0, Duration.between(depth.oldest(), census.at()).toMillis() / 1e3),
                        Math::max);
            }
            Map.of(
                            Metric.DEAD_LETTERS,
                            depth.deadLetters(),
                            Metric.BLOCKED,
                            depth.blocked(),
                            Metric.STUCK,
                            depth.stuck(),
                            Metric.SCHEDULED,
                            depth.scheduled())
                    .forEach((metric, count) ->
                            next.merge(new Series(metric, List.of(destination)), count.doubleValue(), Double::sum));
        }
        readings = next;
        next.keySet().forEach(this::register);
    }

    private void register(Series series) {
        if (gauges.add(series)) {
            meters.gauge(series.metric(), series.labels(), () -> readings.getOrDefault(series, 0.0));
        }
    }

    private Usual usual(String destination) {
        return usual.computeIfAbsent(
                destination,
                name -> new Usual(
                        meters.counter(Metric.ATTEMPTS, List.of(name, "delivered")),
                        meters.timer(Metric.ATTEMPT_DURATION, List.of(name)),
                        meters.timer(Metric.DELIVERY_LATENCY, List.of(name))));
    }
}
