package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import java.util.ArrayList;
import java.util.List;

/** What firing costs the business transaction, with the dispatcher off. */
record Firing(SharedDatabase database, Options options) {
    void run() throws Exception {
        Load one = Load.live(options.events(20_000), options.keys(), options.payload(), 8, 0);
        try (Node node = new Node(database, options, "outbox.dispatcher.enabled=false")) {
            List<Rounds.Side> sides = new ArrayList<>();
            sides.add(new Rounds.Side("the business insert alone", () -> commit(node, one.firing(Load.Fire.NOTHING))));
            for (int size : new int[] {1, 10, 1000}) {
                sides.add(new Rounds.Side(
                        "with events, " + size + " to a transaction", () -> commit(node, one.inTransactionsOf(size))));
            }
            Rounds.rate(3, options).compare("8 producers, dispatcher off", sides);
        }
    }

    private Contender.Result commit(Node node, Load load) throws Exception {
        Stopwatch watch = new Stopwatch(database, load).start();
        node.load(load);
        Contender.Result timed = watch.stop(Arrivals.Summary.NONE, () -> {});
        long stored = Queries.number(database.dataSource(), "SELECT COUNT(*) FROM outbox_delivery");
        if (stored != (load.fire() == Load.Fire.NOTHING ? 0 : load.events())) {
            throw new IllegalStateException(stored + " deliveries were stored for " + load);
        }
        Backlogs.clear(database);
        return timed;
    }
}
