package dev.outboxee.bench.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the producers do.
 *
 * @param keys how many keys the events go round; 0 for none
 * @param tenants how many tenants they go round; 0 for none
 * @param payload the size of each event's JSON, in bytes
 * @param perSecond the transactions a second of each producer; 0 for as many as it can
 * @param business whether each transaction also inserts a business row
 * @param handlerMillis how long the handler takes
 */
public record Load(
        int events,
        int keys,
        int tenants,
        int payload,
        int producers,
        int perTransaction,
        int perSecond,
        boolean business,
        int handlerMillis,
        Fire fire) {

    /** Which event is fired. */
    public enum Fire {
        SAMPLE,
        /** Its tenants are the same in every run. */
        OUTGOING,
        NOTHING
    }

    /** The JSON of a sample whose text is empty. */
    private static final int FRAME = 75;

    /** A backlog, written as fast as it can be. */
    public static Load backlog(int events, int keys, int tenants, int payload, int handlerMillis) {
        return new Load(
                events,
                keys,
                tenants,
                payload,
                1,
                Math.min(500, 1 + 10_000_000 / payload),
                0,
                false,
                handlerMillis,
                Fire.SAMPLE);
    }

    /** Business transactions with one event each. */
    public static Load live(int events, int keys, int payload, int producers, int perSecond) {
        return new Load(events, keys, 0, payload, producers, 1, perSecond, true, 0, Fire.SAMPLE);
    }

    public Load firing(Fire other) {
        return new Load(
                events, keys, tenants, payload, producers, perTransaction, perSecond, business, handlerMillis, other);
    }

    public Load inTransactionsOf(int size) {
        return new Load(events, keys, tenants, payload, producers, size, perSecond, business, handlerMillis, fire);
    }

    public @Nullable String key(int number) {
        return keys == 0 ? null : "key-" + number % keys;
    }

    /** Makes one producer's share of the events, and has each transaction's committed in turn. */
    public void produce(int run, int producer, Consumer<List<Sample>> commit) {
        // Random letters, so that the database cannot compress a large payload away.
        String text = new Random(producer)
                .ints(Math.max(0, payload - FRAME), 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        List<Sample> batch = new ArrayList<>();
        long next = System.nanoTime();
        for (int number = 0; number < events; number++) {
            int lane = keys == 0 ? number : number % keys;
            if (lane % producers == producer) {
                batch.add(new Sample(
                        run,
                        number,
                        key(number),
                        tenants == 0 ? null : "tenant-" + (fire == Fire.OUTGOING ? "" : run + "-") + lane % tenants,
                        handlerMillis,
                        text));
            }
            if (batch.size() == perTransaction || (number == events - 1 && !batch.isEmpty())) {
                if (perSecond > 0) {
                    next += TimeUnit.SECONDS.toNanos(1) / perSecond;
                    LockSupport.parkNanos(next - System.nanoTime());
                }
                commit.accept(batch);
                batch.clear();
            }
        }
    }
}
