package dev.outboxee.bench;

import dev.outboxee.bench.app.Load;
import dev.outboxee.support.SharedDatabase;
import java.sql.Connection;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Drains under conditions that could slow them, each beside the plain one, and what an idle node costs. */
record Scale(SharedDatabase database, Options options) {
    void run() throws Exception {
        int events = options.events(50_000);
        int payload = options.payload();
        try (Node node = new Node(database, options)) {
            Ours ours = new Ours(database, node);
            Load plain = Load.backlog(events, 0, 0, payload, 0);
            Series usual = Series.of(2, options.runs(), () -> ours.drain(plain).perSecond());
            usual.print("Drain " + events, "events/s");
            Map<String, Series.Trial> trials = new LinkedHashMap<>();
            trials.put("10000 tenants", () -> ours.drain(Load.backlog(events, 10_000, 10_000, payload, 0))
                    .perSecond());
            trials.put("100 B payloads", () -> ours.drain(Load.backlog(events, 0, 0, 100, 0))
                    .perSecond());
            trials.put("10 kB payloads", () -> ours.drain(Load.backlog(events / 5, 0, 0, 10_000, 0))
                    .perSecond());
            trials.put("1 MB payloads", () -> ours.drain(
                            new Load(Math.max(1, events / 250), 0, 0, 1_000_000, 1, 10, 0, false, 0, false))
                    .perSecond());
            trials.put("an old snapshot held open", () -> besideSnapshot(ours, plain));
            trials.put("ten times as many", () -> ours.drain(Load.backlog(10 * events, 0, 0, payload, 0))
                    .perSecond());
            for (Map.Entry<String, Series.Trial> trial : trials.entrySet()) {
                Series series = Series.of(0, trial.getKey().startsWith("ten") ? 1 : options.runs(), trial.getValue());
                series.print(
                        "Drain with " + trial.getKey(),
                        String.format(Locale.ROOT, "events/s, %.0f%%", 100 * series.median() / usual.median()));
            }
            Costs before = Costs.read(database);
            Thread.sleep(20_000);
            System.out.println("Idle, for each second: " + Costs.read(database).since(before, 20));
        }
    }

    private double besideSnapshot(Ours ours, Load load) throws Exception {
        try (Connection old = database.dataSource().getConnection();
                Statement statement = old.createStatement()) {
            old.setAutoCommit(false);
            old.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            statement.execute("SELECT COUNT(*) FROM bench_order");
            return ours.drain(load).perSecond();
        }
    }
}
