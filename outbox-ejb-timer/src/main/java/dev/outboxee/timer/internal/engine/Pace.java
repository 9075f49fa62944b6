package dev.outboxee.timer.internal.engine;

import java.util.concurrent.TimeUnit;

/** Learns how long a destination's deliveries take, and from that how many to claim ahead. */
final class Pace {
    /** Claims aim to hold this much work for each slot. */
    private static final double HORIZON = TimeUnit.MILLISECONDS.toNanos(100);

    private static final double WORTH_A_THREAD = TimeUnit.MILLISECONDS.toNanos(1);
    private static final int MOST_AHEAD = 2000;

    /** Until something has been timed, nothing is claimed ahead. */
    private double meanNanos = Double.POSITIVE_INFINITY;

    void took(long nanos) {
        meanNanos = Double.isInfinite(meanNanos) ? nanos : meanNanos + (nanos - meanNanos) / 8;
    }

    /** Work waited too long in memory, so what was learnt no longer holds. */
    void forget() {
        meanNanos = Double.POSITIVE_INFINITY;
    }

    /** How many deliveries may wait behind that many slots. */
    int ahead(int slots) {
        return (int) Math.min(MOST_AHEAD, slots * HORIZON / Math.max(1, meanNanos));
    }

    /** Quick handlers finish sooner on a few threads than they can be spread over many. */
    boolean worthAnotherThread(int waiting, int running) {
        return waiting * meanNanos > running * WORTH_A_THREAD;
    }
}
