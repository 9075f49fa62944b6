package dev.outboxee.bench;

import dev.outboxee.bench.app.Load;
import dev.outboxee.support.SharedDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Outbox EE beside other libraries. */
record Comparison(SharedDatabase database, Options options) {
    private interface Trial {
        Contender.Result run(Contender contender) throws Exception;
    }

    void drains() throws Exception {
        int events = options.events(50_000);
        int few = Math.max(1, events / 25);
        Chart chart = new Chart();
        Contender namastack = new NamastackPeer(database, 25);
        try (Node node = new Node(database, options)) {
            Contender ours = new Ours(database, node);
            drain(
                    chart,
                    3,
                    "no keys",
                    backlog(events, 0, 0),
                    ours,
                    scheduler(DbSchedulerPeer.Tuning.THROUGHPUT),
                    new SqlPeer(database, SqlPeer.Way.TEXTBOOK),
                    new SqlPeer(database, SqlPeer.Way.FLOOR));
            drain(chart, 1, options.keys() + " keys", backlog(events, options.keys(), 0), ours, namastack);
            // Namastack does not finish the larger backlog of one key within a minute.
            List<Rounds.Side> oneKey = sides(contender -> contender.drain(backlog(few, 1, 0)), ours, namastack);
            oneKey.add(new Rounds.Side("Outbox EE, " + events, () -> ours.drain(backlog(events, 1, 0))));
            String title = "Drain " + few + ", one key";
            chart.add(title, Rounds.rate(1, options).compare(title, oneKey));
            drain(
                    chart,
                    0,
                    "a 20 ms handler, default settings",
                    backlog(few, 0, 20),
                    ours,
                    scheduler(DbSchedulerPeer.Tuning.DEFAULT));
        }
        chart.write(Path.of("target", "drain.svg"));
    }

    void live() throws Exception {
        Load busy = Load.live(options.events(20_000), options.keys(), options.payload(), 8, 0);
        try (Node node = new Node(database, options)) {
            Contender ours = new Ours(database, node);
            Rounds.rate(5, options)
                    .compare(
                            "8 producers, keyed, committed and delivered",
                            sides(
                                    contender -> contender.live(busy),
                                    ours,
                                    new NamastackPeer(database, 25),
                                    scheduler(DbSchedulerPeer.Tuning.THROUGHPUT)));
            for (int keys : new int[] {options.keys(), 0}) {
                Load calm = Load.live(Math.min(400, busy.events()), keys, options.payload(), 1, 100);
                Rounds.latency(options)
                        .compare(
                                "Commit to handler at 100/s, " + keys + " keys",
                                sides(
                                        contender -> contender.live(calm),
                                        ours,
                                        keys == 0
                                                ? scheduler(DbSchedulerPeer.Tuning.LATENCY)
                                                : new NamastackPeer(database, 1)));
            }
        }
    }

    private Load backlog(int events, int keys, int handlerMillis) {
        return Load.backlog(events, keys, 0, options.payload(), handlerMillis);
    }

    private Contender scheduler(DbSchedulerPeer.Tuning tuning) {
        return new DbSchedulerPeer(database, tuning);
    }

    private void drain(Chart chart, int warmUps, String subject, Load load, Contender... contenders) throws Exception {
        String title = "Drain " + load.events() + ", " + subject;
        chart.add(
                title,
                Rounds.rate(warmUps, options).compare(title, sides(contender -> contender.drain(load), contenders)));
    }

    private List<Rounds.Side> sides(Trial trial, Contender... contenders) {
        return Arrays.stream(contenders)
                .filter(contender -> contender instanceof Ours || options.peers())
                .map(contender -> new Rounds.Side(contender.name(), () -> trial.run(contender)))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
