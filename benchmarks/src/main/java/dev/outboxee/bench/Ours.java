package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.support.SharedDatabase;
import java.util.concurrent.Callable;

/** Outbox EE in Open Liberty, with default settings. */
record Ours(SharedDatabase database, Node node) implements Contender {
    @Override
    public String name() {
        return "Outbox EE";
    }

    @Override
    public Result drain(Load load) throws Exception {
        return cleared(drainAndKeep(load));
    }

    /** Leaves the delivered rows in the tables. */
    Result drainAndKeep(Load load) throws Exception {
        Stopwatch watch = new Stopwatch(database, load);
        Backlogs.build(database, node, load, watch::start);
        return finish(watch);
    }

    @Override
    public Result live(Load load) throws Exception {
        Stopwatch watch = new Stopwatch(database, load).start();
        node.load(load);
        return cleared(finish(watch));
    }

    /** Times a drain until its last result is recorded, and then asks the receiver what arrived. */
    Result drainTo(Load load, Callable<Arrivals.Summary> receiver) throws Exception {
        Stopwatch watch = new Stopwatch(database, load);
        Backlogs.build(database, node, load, watch::start);
        Backlogs.awaitRecorded(database);
        Result timed = watch.stop(Arrivals.Summary.NONE, () -> {});
        return cleared(new Result(timed.perSecond(), receiver.call().flawless(), timed.costs()));
    }

    private Result finish(Stopwatch watch) throws Exception {
        return watch.stop(node.await(), () -> Backlogs.awaitRecorded(database));
    }

    private Result cleared(Result result) {
        Backlogs.clear(database);
        return result;
    }
}
