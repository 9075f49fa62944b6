package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.bench.extras.CountingTransport;
import dev.outboxee.bench.extras.InboxHandler;
import dev.outboxee.support.SharedDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Drains in other arrangements than one node, with one handler, beside its database. */
record Layouts(SharedDatabase database, Options options) {
    void fanOut() throws Exception {
        for (int destinations : new int[] {1, 20}) {
            List<String> names =
                    IntStream.range(0, destinations).mapToObj(i -> "copy" + i).toList();
            String[] settings = Stream.concat(
                            Stream.of("outbox.destinations=" + String.join(",", names)),
                            names.stream().flatMap(name -> Stream.of("type=count", "topics=bench.outgoing")
                                    .map(own -> "outbox.destination." + name + "." + own)))
                    .toArray(String[]::new);
            Load load = backlog(Math.max(1, options.events(50_000) / (destinations == 1 ? 1 : 10)), 0);
            drain(
                    "to " + destinations + " destinations",
                    load,
                    Node.war(settings).addClass(CountingTransport.class));
        }
    }

    void inbox() throws Exception {
        drain(
                "through the inbox",
                backlog(options.events(20_000), 0),
                Node.war().addClass(InboxHandler.class));
    }

    void distant() throws Exception {
        try (SlowLink link = new SlowLink(database.port());
                Node node = new Node(
                        database,
                        options,
                        server -> server.configure("<variable name=\"db.url\" value=\""
                                + database.url().replace(":" + database.port() + "/", ":" + link.port() + "/")
                                + "\"/>"),
                        Node.war())) {
            Ours ours = new Ours(database, node);
            // Each event's insert waits for the link, so many producers write the backlog.
            Load load =
                    new Load(options.events(50_000), 0, 0, options.payload(), 16, 500, 0, false, 0, Load.Fire.SAMPLE);
            Rounds.rate(3, options)
                    .alone("Drain " + load.events() + " with 1 ms added to each request", () -> ours.drain(load));
            Load calm = Load.live(Math.min(200, load.events()), options.keys(), options.payload(), 1, 50);
            Rounds.latency(options).alone("Commit to handler at 50/s, likewise", () -> ours.live(calm));
        }
    }

    void twoNodes() throws Exception {
        try (Node first = new Node(database, options);
                Node second = new Node(database, options)) {
            for (int keys : new int[] {0, options.keys()}) {
                Load load = backlog(options.events(50_000), keys);
                Rounds.rate(keys == 0 ? 4 : 1, options)
                        .alone("Drain " + load.events() + " on two nodes, " + keys + " keys", () -> {
                            second.post("/bench/expect?events=" + load.events());
                            return new Ours(database, first).drainTo(load, () -> merged(load, first, second));
                        });
            }
        }
    }

    /** The nodes are on one machine, and so have one clock. */
    private static Arrivals.Summary merged(Load load, Node... nodes) throws IOException, InterruptedException {
        List<Map.Entry<Long, Integer>> calls = new ArrayList<>();
        int repeats = 0;
        for (Node node : nodes) {
            Arrivals.Journal journal = node.get("journal", Arrivals.Journal.class);
            repeats += journal.duplicated();
            IntStream.range(0, load.events())
                    .filter(number -> journal.arrivedAt().get(number) != 0)
                    .forEach(number -> calls.add(Map.entry(journal.arrivedAt().get(number), number)));
        }
        Arrivals all = new Arrivals(load.events());
        calls.stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(call -> all.arrived(call.getValue(), load.key(call.getValue())));
        Arrivals.Summary summary = all.summary();
        return new Arrivals.Summary(summary.lost(), summary.duplicated() + repeats, summary.reordered(), 0, 0);
    }

    private Load backlog(int events, int keys) {
        return Load.backlog(events, keys, 0, options.payload(), 0);
    }

    private void drain(String subject, Load load, WebArchive war) throws Exception {
        try (Node node = new Node(database, options, server -> {}, war)) {
            Rounds.rate(3, options).alone("Drain " + load.events() + " " + subject, () -> new Ours(database, node)
                    .drain(load.firing(Load.Fire.OUTGOING)));
        }
    }
}
