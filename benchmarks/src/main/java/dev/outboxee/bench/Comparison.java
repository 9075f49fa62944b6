package dev.outboxee.bench;

import static java.util.Objects.requireNonNull;

import dev.outboxee.bench.app.Load;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.SharedDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Outbox EE beside its peers on one database. Each round runs every contender once, and the order turns round each time. */
final class Comparison {
    private interface Trial {
        Contender.Result run(Contender contender) throws Exception;
    }

    private record Measure(String unit, ToDoubleFunction<Contender.Result> value) {}

    private static final List<Measure> RATE = List.of(new Measure("events/s", Contender.Result::perSecond));
    private static final List<Measure> LATENCY = List.of(
            new Measure("ms p50", result -> result.arrivals().medianMillis()),
            new Measure("ms p99", result -> result.arrivals().p99Millis()));

    private final SharedDatabase database;
    private final Options options;
    private final Chart chart = new Chart();

    Comparison(SharedDatabase database, Options options) {
        this.database = database;
        this.options = options;
    }

    void drains() throws Exception {
        int events = options.events(50_000);
        Contender namastack = new NamastackPeer(database, 25);
        try (Node node = node()) {
            Contender ours = new Ours(database, node);
            drain(
                    "no keys",
                    events,
                    0,
                    0,
                    ours,
                    scheduler(DbSchedulerPeer.Tuning.THROUGHPUT),
                    new SqlPeer(database, SqlPeer.Way.TEXTBOOK),
                    new SqlPeer(database, SqlPeer.Way.FLOOR));
            drain(options.keys() + " keys", events, options.keys(), 0, ours, namastack);
            drain("one key", events / 25, 1, 0, ours, namastack);
            drain("one key", events, 1, 0, ours);
            drain(
                    "a 20 ms handler, default settings",
                    events / 25,
                    0,
                    20,
                    ours,
                    scheduler(DbSchedulerPeer.Tuning.DEFAULT));
        }
        chart.write(Path.of("target", "drain.svg"));
    }

    void live() throws Exception {
        Load busy = Load.live(options.events(10_000), options.keys(), options.payload(), 8, 0);
        try (Node node = node()) {
            Contender ours = new Ours(database, node);
            compare(
                    "8 producers, keyed, committed and delivered",
                    RATE,
                    2,
                    contender -> contender.live(busy),
                    ours,
                    new NamastackPeer(database, 25),
                    scheduler(DbSchedulerPeer.Tuning.THROUGHPUT));
            for (int keys : new int[] {options.keys(), 0}) {
                Load calm = Load.live(Math.min(400, busy.events()), keys, options.payload(), 1, 100);
                compare(
                        "Commit to handler at 100/s, " + keys + " keys",
                        LATENCY,
                        0,
                        contender -> contender.live(calm),
                        ours,
                        keys == 0 ? scheduler(DbSchedulerPeer.Tuning.LATENCY) : new NamastackPeer(database, 1));
            }
        }
    }

    private Node node() throws IOException, InterruptedException {
        return new Node(database, options, Liberty::withOperations, Node.war());
    }

    private Contender scheduler(DbSchedulerPeer.Tuning tuning) {
        return new DbSchedulerPeer(database, tuning);
    }

    private void drain(String subject, int events, int keys, int handlerMillis, Contender... contenders)
            throws Exception {
        Load load = Load.backlog(events, keys, 0, options.payload(), handlerMillis);
        String title = String.format(Locale.ROOT, "Drain %,d, %s", events, subject);
        chart.add(
                title,
                compare(
                        title,
                        RATE,
                        keys == 0 && handlerMillis == 0 ? 2 : 1,
                        contender -> contender.drain(load),
                        contenders));
    }

    /** Prints the medians, with how far the first contender's is above each other's, and returns those of the last measure. */
    private Map<String, Double> compare(
            String title, List<Measure> measures, int warmUps, Trial trial, Contender... contenders) throws Exception {
        List<Contender> order = Arrays.stream(contenders)
                .filter(contender -> contender instanceof Ours || options.peers())
                .collect(Collectors.toList());
        Map<String, List<Contender.Result>> results = new LinkedHashMap<>();
        order.forEach(contender -> results.put(contender.name(), new ArrayList<>()));
        for (int run = -warmUps; run < options.runs(); run++) {
            for (Contender contender : order) {
                requireNonNull(results.get(contender.name())).add(trial.run(contender));
            }
            Collections.rotate(order, 1);
        }
        System.out.println(title);
        Map<String, Double> medians = new LinkedHashMap<>();
        for (Measure measure : measures) {
            medians.clear();
            results.forEach((name, all) -> {
                Series series = new Series();
                all.stream().skip(warmUps).mapToDouble(measure.value()).forEach(series::add);
                medians.put(name, series.median());
                series.print(
                        "  " + name,
                        measure.unit()
                                + (medians.size() == 1
                                        ? ""
                                        : String.format(
                                                Locale.ROOT,
                                                ", ours is %.2fx",
                                                medians.values().iterator().next() / series.median())));
            });
        }
        results.forEach((name, all) -> System.out.printf(
                Locale.ROOT,
                "  %s: %d lost, %d duplicated, %d reordered; for each event %s%n",
                name,
                all.stream().mapToInt(result -> result.arrivals().lost()).sum(),
                all.stream().mapToInt(result -> result.arrivals().duplicated()).sum(),
                all.stream().mapToInt(result -> result.arrivals().reordered()).sum(),
                all.get(all.size() - 1).costs()));
        return medians;
    }
}
