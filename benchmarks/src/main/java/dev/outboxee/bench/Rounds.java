package dev.outboxee.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;

/** Measures several sides on one database. Each round runs every side once, and the order turns round each time. */
record Rounds(int warmUps, int runs, List<Measure> measures) {
    /** A way of doing the work. */
    record Side(String name, Callable<Contender.Result> trial) {}

    record Measure(String unit, ToDoubleFunction<Contender.Result> value) {}

    static Rounds rate(int warmUps, Options options) {
        return new Rounds(
                options.warmUps(warmUps),
                options.runs(),
                List.of(new Measure("events/s", Contender.Result::perSecond)));
    }

    static Rounds latency(Options options) {
        return new Rounds(
                options.warmUps(1),
                options.runs(),
                List.of(
                        new Measure("ms p50", result -> result.arrivals().medianMillis()),
                        new Measure("ms p99", result -> result.arrivals().p99Millis())));
    }

    /** Prints each median with its ratio to the first side's, and returns those of the last measure. */
    Map<String, Double> compare(String title, List<Side> sides) throws Exception {
        List<Side> order = new ArrayList<>(sides);
        Map<String, List<Contender.Result>> results = new LinkedHashMap<>();
        order.forEach(side -> results.put(side.name(), new ArrayList<>()));
        System.out.println(title);
        for (int run = -warmUps; run < runs; run++) {
            for (Side side : order) {
                requireNonNull(results.get(side.name())).add(side.trial().call());
            }
            Collections.rotate(order, 1);
        }
        Map<String, Double> medians = new LinkedHashMap<>();
        for (Measure measure : measures) {
            medians.clear();
            results.forEach((name, all) -> {
                Series series = new Series();
                all.stream().skip(warmUps).mapToDouble(measure.value()).forEach(series::add);
                medians.put(name, series.median());
                double ratio = medians.values().iterator().next() / series.median();
                series.print(
                        "  " + name,
                        measure.unit()
                                + (medians.size() == 1
                                        ? ""
                                        : String.format(
                                                Locale.ROOT,
                                                ", %.0f%% of the first, which is %.2fx",
                                                100 / ratio,
                                                ratio)));
            });
        }
        results.forEach(Rounds::printCounts);
        return medians;
    }

    private static void printCounts(String name, List<Contender.Result> all) {
        Costs costs = all.get(all.size() - 1).costs();
        System.out.printf(
                Locale.ROOT,
                "  %s: %d lost, %d duplicated, %d reordered%s%n",
                name,
                all.stream().mapToInt(result -> result.arrivals().lost()).sum(),
                all.stream().mapToInt(result -> result.arrivals().duplicated()).sum(),
                all.stream().mapToInt(result -> result.arrivals().reordered()).sum(),
                costs.equals(Costs.NONE) ? "" : "; for each event " + costs);
    }

    void alone(String title, Callable<Contender.Result> ours) throws Exception {
        compare(title, List.of(new Side("Outbox EE", ours)));
    }
}
