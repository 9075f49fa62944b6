package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import java.util.Locale;
import java.util.concurrent.FutureTask;

/** Runs at half of the peak with a short retention, and shows once a minute whether anything keeps growing. */
record Soak(SharedDatabase database, Options options) {
    private static final int PRODUCERS = 8;

    void run() throws Exception {
        try (Node node = new Node(database, options, "outbox.retention=1m")) {
            Ours ours = new Ours(database, node);
            Load flat = Load.live(options.events(20_000), options.keys(), options.payload(), PRODUCERS, 0);
            Series peak = Series.of(
                    options.warmUps(3), options.runs(), () -> ours.live(flat).perSecond());
            peak.print("Peak", "events/s");
            int each = (int) (peak.median() / 2 / PRODUCERS);
            Load minute = Load.live(60 * each * PRODUCERS, options.keys(), options.payload(), PRODUCERS, each);
            System.out.println("minute  events/s  p99 ms  largest backlog  tables MB  heap MB");
            for (int i = 1; i <= options.minutes(); i++) {
                long start = System.nanoTime();
                FutureTask<Arrivals.Summary> run = new FutureTask<>(() -> {
                    node.load(minute);
                    return node.await();
                });
                new Thread(run).start();
                long backlog = 0;
                while (!run.isDone()) {
                    backlog = Math.max(
                            backlog,
                            number("SELECT COUNT(*) FROM outbox_delivery WHERE status IN ('pending', 'delivering')"));
                    Thread.sleep(1000);
                }
                System.out.printf(
                        Locale.ROOT,
                        "%6d  %8.0f  %6.1f  %15d  %9.0f  %7.1f%n",
                        i,
                        minute.events() / Series.secondsSince(start),
                        run.get().p99Millis(),
                        backlog,
                        number(
                                        "SELECT SUM(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE relname LIKE 'outbox%'")
                                / 1e6,
                        node.heap());
            }
        }
    }

    private long number(String sql) {
        return Queries.number(database.dataSource(), sql);
    }
}
