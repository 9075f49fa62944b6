package dev.outboxee.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Repeated measurements of one thing. */
final class Series {
    /** One measurement. */
    interface Trial {
        double run() throws Exception;
    }

    private final List<Double> values = new ArrayList<>();

    static Series of(int warmUps, int runs, Trial trial) throws Exception {
        Series series = new Series();
        for (int run = -warmUps; run < runs; run++) {
            double value = trial.run();
            if (run >= 0) {
                series.add(value);
            }
        }
        return series;
    }

    static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    void add(double value) {
        values.add(value);
        Collections.sort(values);
    }

    double median() {
        return values.get(values.size() / 2);
    }

    void print(String subject, String unit) {
        String number = median() >= 100 ? "%,.0f" : "%,.2f";
        System.out.printf(
                Locale.ROOT,
                "%-52s " + number + " %s (" + number + " to " + number + ", %d runs)%n",
                subject,
                median(),
                unit,
                values.get(0),
                values.get(values.size() - 1),
                values.size());
    }
}
