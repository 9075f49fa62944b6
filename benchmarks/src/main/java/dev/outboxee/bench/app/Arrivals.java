package dev.outboxee.bench.app;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts what arrives in one run, and how late. */
public final class Arrivals {
    /** How a run ended. The latencies are from just before the commit to the handler. */
    public record Summary(int lost, int duplicated, int reordered, double medianMillis, double p99Millis) {
        /** For a run that delivers nothing. */
        public static final Summary NONE = new Summary(0, 0, 0, 0, 0);

        /** A figure from a run that went wrong would mean nothing, so that throws. */
        public Summary flawless() {
            if (lost + duplicated + reordered > 0) {
                throw new IllegalStateException("The run went wrong: " + this);
            }
            return this;
        }
    }

    /** What one of several nodes saw: for each number its {@link System#nanoTime}, or 0. */
    public record Journal(List<Long> arrivedAt, int duplicated) {}

    private final long[] sent;
    private final long[] arrivedAt;
    private final Map<String, Integer> lastOfKey = new HashMap<>();
    private final CountDownLatch missing;
    private int duplicated;
    private int reordered;

    public Arrivals(int events) {
        sent = new long[events];
        arrivedAt = new long[events];
        missing = new CountDownLatch(events);
    }

    public synchronized void sending(int number) {
        sent[number] = System.nanoTime();
    }

    /** What every contender's handler does. */
    public void handle(Sample sample) {
        work(sample);
        arrived(sample.number(), sample.key());
    }

    static void work(Sample sample) {
        try {
            TimeUnit.MILLISECONDS.sleep(sample.handlerMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** One producer fires all of a key's events, in rising numbers. */
    public synchronized void arrived(int number, @Nullable String key) {
        if (arrivedAt[number] != 0) {
            duplicated++;
            return;
        }
        arrivedAt[number] = System.nanoTime();
        if (key != null && lastOfKey.merge(key, number, Math::max) != number) {
            reordered++;
        }
        missing.countDown();
    }

    public synchronized Journal journal() {
        return new Journal(Arrays.stream(arrivedAt).boxed().toList(), duplicated);
    }

    /** Waits for as long as events keep coming. */
    public Summary await() throws InterruptedException {
        for (long before = Long.MAX_VALUE; missing.getCount() < before; ) {
            before = missing.getCount();
            if (missing.await(1, TimeUnit.MINUTES)) {
                break;
            }
        }
        return summary();
    }

    public synchronized Summary summary() {
        long[] latencies = IntStream.range(0, sent.length)
                .mapToLong(number -> arrivedAt[number] - sent[number])
                .sorted()
                .toArray();
        return new Summary(
                (int) missing.getCount(),
                duplicated,
                reordered,
                latencies[latencies.length / 2] / 1e6,
                latencies[(int) (latencies.length * 0.99)] / 1e6);
    }
}
