package dev.outboxee.bench.app;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Counts what arrives in one run, and how late. */
public final class Arrivals {
    /** How a run ended. The latencies are from just before the commit to the handler. */
    public record Summary(int lost, int duplicated, int reordered, double medianMillis, double p99Millis) {}

    private final long[] sent;
    private final long[] latencies;
    private final BitSet seen = new BitSet();
    private final Map<String, Integer> lastOfKey = new HashMap<>();
    private final CountDownLatch missing;
    private int duplicated;
    private int reordered;

    public Arrivals(int events) {
        sent = new long[events];
        latencies = new long[events];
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
        if (seen.get(number)) {
            duplicated++;
            return;
        }
        seen.set(number);
        latencies[number] = System.nanoTime() - sent[number];
        if (key != null && lastOfKey.merge(key, number, Math::max) != number) {
            reordered++;
        }
        missing.countDown();
    }

    public Summary await() throws InterruptedException {
        int lost = missing.await(10, TimeUnit.MINUTES) ? 0 : (int) missing.getCount();
        synchronized (this) {
            Arrays.sort(latencies);
            return new Summary(
                    lost,
                    duplicated,
                    reordered,
                    latencies[latencies.length / 2] / 1e6,
                    latencies[(int) (latencies.length * 0.99)] / 1e6);
        }
    }
}
