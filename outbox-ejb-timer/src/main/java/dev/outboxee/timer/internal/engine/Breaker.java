package dev.outboxee.timer.internal.engine;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Stops deliveries after first attempts have failed for many different sources, with no success between them, and then
 * lets single probes through. A delivery that has failed before says more about its event than about the receiver, so it
 * neither opens the breaker nor holds back a new event.
 */
final class Breaker {
    static final int SOURCES = 20;

    private static final long FIRST_PAUSE = TimeUnit.SECONDS.toNanos(1);
    private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(10);

    private final Set<Object> failing = new HashSet<>();
    private long pause;
    private long pausedUntil;
    private long retriesPausedUntil;

    boolean closed() {
        return pause == 0;
    }

    /** How many deliveries may be under way. */
    int limit(long now) {
        return closed() ? Integer.MAX_VALUE : now < pausedUntil ? 0 : 1;
    }

    boolean allowsRetries(long now) {
        return closed() || now >= retriesPausedUntil;
    }

    /** When the next probe may go, if that is still to come. */
    long nextProbe(long now) {
        return closed()
                ? Engine.NEVER
                : now < pausedUntil ? pausedUntil : now < retriesPausedUntil ? retriesPausedUntil : Engine.NEVER;
    }

    void succeeded() {
        failing.clear();
        pause = 0;
    }

    void failed(Object source, boolean firstAttempt, long now) {
        if (!firstAttempt) {
            retriesPausedUntil = now + pause;
        } else if (closed() ? failing.add(source) && failing.size() >= SOURCES : now >= pausedUntil) {
            pause = closed() ? FIRST_PAUSE : Math.min(2 * pause, LONGEST_PAUSE);
            pausedUntil = now + pause;
        }
    }
}
