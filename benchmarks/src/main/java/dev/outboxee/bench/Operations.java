package dev.outboxee.bench;

import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Times the console's calls, a bulk replay and the purge beside a large history, on a server with a small heap. */
record Operations(SharedDatabase database, Options options) {
    private static final String API = "/bench/outbox/api/";
    private static final String TOPIC = "bench.sample";
    private static final int TENANTS = 10_000;

    void run() throws Exception {
        int rows = options.events(1_000_000);
        Node.Setup setup = server -> server.jvmOptions("-Xmx256m");
        fill(rows);
        try (Node node = new Node(database, options, setup, Wars.withAdmin(Node.war()))) {
            String dead = database.column(
                            "SELECT event_id FROM outbox_delivery WHERE status = 'dead_letter' ORDER BY event_id LIMIT 1")
                    .get(0);
            for (String path : List.of(
                    "overview",
                    "dead-letters",
                    "endpoints",
                    "audit",
                    "events/" + dead,
                    "deliveries",
                    "deliveries?key=key-7",
                    "deliveries?tenant=tenant-7",
                    "deliveries?status=dead_letter",
                    "deliveries?status=blocked",
                    "deliveries?status=discarded",
                    "deliveries?destination=bench&status=failed",
                    "deliveries?topic=absent",
                    "deliveries?destination=absent",
                    "deliveries?error=absent",
                    "deliveries?until=2020-01-01T00:00Z",
                    "deliveries/count?status=dead_letter")) {
                Series.of(2, options.runs(), () -> {
                            long start = System.nanoTime();
                            node.admin(API + path, null);
                            return 1000 * Series.secondsSince(start);
                        })
                        .print("GET " + path.replace(dead, "{id}"), "ms");
            }
            long start = System.nanoTime();
            String answer = node.admin(API + "deliveries/replay", "{\"expected\": " + rows / 10 + "}")
                    .strip();
            System.out.printf(
                    Locale.ROOT, "Bulk replay in a 256 MB heap: %s in %.1f s%n", answer, Series.secondsSince(start));
            while (!database.column(
                            "SELECT 1 FROM outbox_delivery WHERE status IN ('pending', 'delivering', 'blocked', 'dead_letter') LIMIT 1")
                    .isEmpty()) {
                Thread.sleep(250);
            }
            System.out.printf(
                    Locale.ROOT, "  and delivered with their followers in %.1f s%n", Series.secondsSince(start));
        }
        try (Node node = new Node(database, options, "outbox.retention=1s")) {
            long before = Queries.number(database.dataSource(), "SELECT COUNT(*) FROM outbox_delivery");
            long start = System.nanoTime();
            while (!database.column("SELECT id FROM outbox_event ORDER BY id DESC LIMIT 1")
                    .isEmpty()) {
                Thread.sleep(250);
            }
            System.out.printf(Locale.ROOT, "Purge %,d: %,.0f events/s%n", before, before / Series.secondsSince(start));
            node.kill();
        }
    }

    /** The oldest tenth are dead letters in 20 groups, the next twentieth wait behind them, and the rest were delivered. */
    private void fill(int rows) throws SQLException {
        JdbcStore store = new JdbcStore(
                database.dataSource(),
                TestSettings.of(),
                List.of(new Subscriber.Subscription("bench", Set.of(TOPIC), ClaimCost.RULES)),
                UnaryOperator.identity());
        store.open();
        String payload =
                "{\"run\":-1,\"number\":0,\"handlerMillis\":0,\"text\":\"" + "x".repeat(options.payload()) + "\"}";
        Backlogs.write(
                database.dataSource(),
                store,
                rows,
                number -> EventRow.of(TOPIC, "tenant-" + number % TENANTS, "key-" + number % (rows / 10), payload));
        Queries.execute(database.dataSource(), """
                UPDATE outbox_delivery SET last_attempt_at = ready_at, attempts = 1,
                  status = CASE WHEN position <= ? THEN 'dead_letter' WHEN position <= ? THEN 'blocked' ELSE 'delivered' END,
                  last_error = CASE WHEN position <= ? THEN CONCAT('HTTP 422 in 3 ms: fault ', MOD(position, 20)) END,
                  error_group = CASE WHEN position <= ? THEN MOD(position, 20) END""", rows / 10, rows * 3 / 20, rows / 10, rows / 10);
        if (database.vendor() == Vendor.POSTGRESQL) {
            Queries.execute(database.dataSource(), "VACUUM ANALYZE");
        }
    }
}
