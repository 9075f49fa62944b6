package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.support.SharedDatabase;

/** Times one run, and reads the database's counters around it. */
final class Stopwatch {
    /** Waits until the results are recorded, which counts towards the costs and not the time. */
    interface Settling {
        void await() throws InterruptedException;
    }

    private final SharedDatabase database;
    private final Load load;
    private Costs before = Costs.NONE;
    private long start;

    Stopwatch(SharedDatabase database, Load load) {
        this.database = database;
        this.load = load;
    }

    Stopwatch start() {
        before = Costs.read(database);
        start = System.nanoTime();
        return this;
    }

    Contender.Result stop(Arrivals.Summary arrivals, Settling settling) throws InterruptedException {
        double rate = load.events() / Series.secondsSince(start);
        settling.await();
        return new Contender.Result(rate, arrivals, Costs.read(database).since(before, load.events()));
    }
}
