package dev.outboxee.bench;

import dev.outboxee.bench.app.Load;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;

/** How long others wait when a node dies or a tenant floods. */
record Recovery(SharedDatabase database, Options options) {

    /** The commit wakes the victim, so it claims first. */
    void failover() throws Exception {
        Series.of(0, options.runs(), () -> {
                    try (Node survivor = new Node(database, options);
                            Node victim = new Node(database, options)) {
                        victim.load(Load.backlog(500, 100, 0, options.payload(), 200));
                        while (database.column("SELECT 1 FROM outbox_delivery WHERE status = 'delivering'")
                                .isEmpty()) {
                            Thread.sleep(1);
                        }
                        victim.kill();
                        long start = System.nanoTime();
                        Backlogs.awaitRecorded(database);
                        double seconds = Series.secondsSince(start);
                        survivor.kill();
                        return seconds;
                    }
                })
                .print("kill -9 until the other node has delivered all", "s");
    }

    void tenants() throws Exception {
        behindFlood("hangs", 25_000);
        behindFlood("is rate-limited", 0, "outbox.tenant-rate=10/s");
    }

    private void behindFlood(String subject, int handlerMillis, String... settings) throws Exception {
        int events = options.events(100_000);
        try (Node node = new Node(database, options, settings)) {
            node.load(Load.backlog(events, options.keys(), 1, options.payload(), handlerMillis));
            // Each load has tenants of its own.
            Series.of(0, 4 * options.runs(), () -> {
                        node.load(Load.backlog(1, 1, 1, options.payload(), 0));
                        return node.await().medianMillis();
                    })
                    .print("A tenant with " + events + " " + subject + "; another waits", "ms");
        }
        Queries.execute(database.dataSource(), "TRUNCATE TABLE outbox_delivery");
    }
}
