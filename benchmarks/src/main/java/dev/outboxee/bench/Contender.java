package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;

/** One side of a comparison. */
interface Contender {
    /** What one run came to. */
    record Result(double perSecond, Arrivals.Summary arrivals, Costs costs) {}

    String name();

    /** Writes the whole load, and times its delivery from the moment that the dispatcher can see it. */
    Result drain(Load load) throws Exception;

    /** Times the load from its first transaction to its last arrival. */
    Result live(Load load) throws Exception;
}
