package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;

/** An engine with no threads: the test decides when it steps and when a worker runs. */
final class SteppedNode {
    final Engine engine;
    private final Deque<Runnable> workers = new ArrayDeque<>();

    SteppedNode(Store store, List<Destination> destinations, Settings settings, Guard guard, LongSupplier nanoTime) {
        engine = new Engine(
                destinations,
                NodeSettings.read(settings),
                new Engine.Environment(
                        store, Bench.NOTHING_REGISTERED, guard, workers::add, nanoTime, () -> 0, Monitor.NONE));
    }

    /** Runs the next worker that was asked for, to its end. */
    boolean work() {
        Runnable worker = workers.poll();
        if (worker != null) {
            worker.run();
        }
        return worker != null;
    }

    /** Does all that can be done without the clock moving. */
    void settle() {
        engine.poll();
        for (int steps = 0; steps < 10_000; steps++) {
            boolean busy = engine.step() == 0;
            if (!work() && !busy) {
                return;
            }
        }
        throw new AssertionError("The engine spins");
    }
}
