package dev.outboxee.timer.internal.telemetry;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;

/** A metrics system. Each series is asked for once. */
interface Meters extends AutoCloseable {
    /** Returns what adds to the counter. */
    LongConsumer counter(Metric metric, List<String> labels);

    /** Returns what takes durations, in nanoseconds. */
    LongConsumer timer(Metric metric, List<String> labels);

    void gauge(Metric metric, List<String> labels, DoubleSupplier value);

    @Override
    void close();
}
