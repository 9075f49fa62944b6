package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Rates and latencies, with default settings. */
record Throughput(SharedDatabase database, Options options) {
    private static final int WARM_UPS = 2;

    void drains() throws Exception {
        int events = options.events(50_000);
        int payload = options.payload();
        try (Node node = new Node(database, options)) {
            Load unkeyed = Load.backlog(events, 0, 0, payload, 0);
            drain(node, "no keys", unkeyed);
            if (database.vendor() == Vendor.POSTGRESQL) {
                List<Costs> before = new ArrayList<>();
                Backlogs.build(database, node, unkeyed, () -> before.add(Costs.read(database)));
                node.await();
                Costs.read(database).printSince(before.get(0), events);
                Backlogs.clear(database);
            }
            drain(node, options.keys() + " keys", Load.backlog(events, options.keys(), 0, payload, 0));
            drain(node, "one key", Load.backlog(events, 1, 0, payload, 0));
            drain(node, "10000 tenants", Load.backlog(events, 10_000, 10_000, payload, 0));
            drain(node, "a 20 ms handler", Load.backlog(events / 5, 0, 0, payload, 20));
        }
    }

    void live() throws Exception {
        try (Node node = new Node(database, options)) {
            Load busy = Load.live(options.events(20_000), options.keys(), options.payload(), 8, 0);
            Series.of(WARM_UPS, options.runs(), () -> {
                        long start = System.nanoTime();
                        node.load(busy);
                        node.await();
                        double rate = busy.events() / Series.secondsSince(start);
                        Backlogs.clear(database);
                        return rate;
                    })
                    .print("8 producers, keyed, committed and delivered", "events/s");
            for (int keys : new int[] {0, options.keys()}) {
                Series median = new Series();
                Series p99 = new Series();
                for (int run = 0; run < options.runs(); run++) {
                    node.load(Load.live(Math.min(500, busy.events()), keys, options.payload(), 1, 100));
                    Arrivals.Summary summary = node.await();
                    median.add(summary.medianMillis());
                    p99.add(summary.p99Millis());
                }
                median.print("Commit to handler at 100/s, " + keys + " keys, p50", "ms");
                p99.print("Commit to handler at 100/s, " + keys + " keys, p99", "ms");
            }
        }
    }

    private void drain(Node node, String subject, Load load) throws Exception {
        Series.of(WARM_UPS, options.runs(), () -> {
                    AtomicLong start = new AtomicLong();
                    Backlogs.build(database, node, load, () -> start.getAndSet(System.nanoTime()));
                    node.await();
                    double rate = load.events() / Series.secondsSince(start.get());
                    Backlogs.clear(database);
                    return rate;
                })
                .print("Drain " + load.events() + ", " + subject, "events/s");
    }
}
