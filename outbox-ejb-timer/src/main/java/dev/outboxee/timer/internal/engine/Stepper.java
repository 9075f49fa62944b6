package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Service;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;

/** An engine with no threads, for tests: the caller decides when it steps and when a worker runs. */
public final class Stepper {
    private static final int MOST_IDLE_STEPS = 10_000;

    final Engine engine;
    private final Deque<Runnable> workers = new ArrayDeque<>();

    public Stepper(Store store, List<Destination> destinations, Settings settings, Guard guard, LongSupplier nanoTime) {
        engine = new Engine(
                destinations,
                NodeSettings.read(settings),
                new Engine.Environment(
                        store, Destination.Catalog.EMPTY, guard, workers::add, nanoTime, () -> 0, Monitor.NONE));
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
    public void settle() {
        engine.poll();
        for (int steps = 0; steps < MOST_IDLE_STEPS; steps++) {
            boolean busy = engine.step() == 0;
            if (!work() && !busy) {
                return;
            }
        }
        throw new AssertionError("The outbox does not come to rest; do handlers fire each other's events in a circle?");
    }

    /** What this node would tell the cluster. */
    public List<Service> services() {
        return engine.services();
    }
}
