package dev.outboxee.bench;

import dev.outboxee.bench.app.Load;
import dev.outboxee.support.SharedDatabase;

/** Outbox EE in Open Liberty, with default settings. */
record Ours(SharedDatabase database, Node node) implements Contender {
    @Override
    public String name() {
        return "Outbox EE";
    }

    @Override
    public Result drain(Load load) throws Exception {
        Stopwatch watch = new Stopwatch(database, load);
        Backlogs.build(database, node, load, watch::start);
        return finish(watch);
    }

    @Override
    public Result live(Load load) throws Exception {
        Stopwatch watch = new Stopwatch(database, load).start();
        node.load(load);
        return finish(watch);
    }

    private Result finish(Stopwatch watch) throws Exception {
        Result result = watch.stop(node.await(), () -> Backlogs.awaitRecorded(database));
        Backlogs.clear(database);
        return result;
    }
}
