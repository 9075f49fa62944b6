package dev.outboxee.bench;

import dev.outboxee.bench.app.Load;
import dev.outboxee.support.SharedDatabase;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** Drains under conditions that could slow them, each beside the plain one. */
record Scale(SharedDatabase database, Options options) {
    void shapes() throws Exception {
        int events = options.events(50_000);
        try (Node node = new Node(database, options)) {
            Ours ours = new Ours(database, node);
            warm(ours);
            Rounds.rate(0, options)
                    .compare(
                            "Drain " + events,
                            List.of(
                                    new Rounds.Side("plain", () -> ours.drain(plain())),
                                    new Rounds.Side("an old snapshot held open", () -> besideSnapshot(ours)),
                                    new Rounds.Side(
                                            "10000 tenants",
                                            () -> ours.drain(
                                                    Load.backlog(events, 10_000, 10_000, options.payload(), 0))),
                                    new Rounds.Side(
                                            "100 B payloads", () -> ours.drain(Load.backlog(events, 0, 0, 100, 0))),
                                    new Rounds.Side(
                                            "10 kB payloads, a fifth as many",
                                            () -> ours.drain(Load.backlog(1 + events / 5, 0, 0, 10_000, 0))),
                                    new Rounds.Side(
                                            "1 MB payloads, a 250th as many",
                                            () -> ours.drain(Load.backlog(1 + events / 250, 0, 0, 1_000_000, 0)))));
        }
    }

    /** The two large backlogs stay behind as the history, so these sides cannot take turns. */
    void sizes() throws Exception {
        int events = options.events(50_000);
        try (Node node = new Node(database, options)) {
            Ours ours = new Ours(database, node);
            warm(ours);
            Series usual =
                    Series.of(0, options.runs(), () -> ours.drain(plain()).perSecond());
            usual.print("Drain " + events, "events/s");
            Load large = Load.backlog(10 * events, 0, 0, options.payload(), 0);
            print(
                    "Drain " + large.events(),
                    Series.of(0, 2, () -> ours.drainAndKeep(large).perSecond()),
                    usual);
            print(
                    "Drain " + events + " beside " + 2 * large.events() + " delivered",
                    Series.of(
                            0, options.runs(), () -> ours.drainAndKeep(plain()).perSecond()),
                    usual);
        }
    }

    private Load plain() {
        return Load.backlog(options.events(50_000), 0, 0, options.payload(), 0);
    }

    private void warm(Ours ours) throws Exception {
        Series.of(options.warmUps(3), 0, () -> ours.drain(plain()).perSecond());
    }

    private static void print(String subject, Series series, Series usual) {
        series.print(subject, String.format(Locale.ROOT, "events/s, %.0f%%", 100 * series.median() / usual.median()));
    }

    /** The snapshot reads no outbox table, which the end of the run must be able to empty. */
    private Contender.Result besideSnapshot(Ours ours) throws Exception {
        try (Connection old = database.dataSource().getConnection();
                Statement statement = old.createStatement()) {
            old.setAutoCommit(false);
            old.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            statement.execute("SELECT COUNT(*) FROM bench_order");
            return ours.drain(plain());
        }
    }
}
