package dev.outboxee.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxee.WebhookSignatures;
import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.bench.app.Outgoing;
import dev.outboxee.bench.extras.QueueReader;
import dev.outboxee.spi.JsonText;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Wars;
import dev.outboxee.support.kafka.KafkaBroker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/**
 * Drains through each transport, with its receiver on the same machine, until the last result is recorded. A bare client
 * with the same concurrency and acknowledgement sends the same payloads from memory.
 */
record Transports(SharedDatabase database, Options options) {
    static final String LOOPBACK = "outbox.webhook.allowed-networks=127.0.0.1/32";

    /** Gives the payloads that have arrived since it was last asked, in their order. */
    private interface Receiver {
        List<String> take(Node node) throws Exception;
    }

    /** The receiver shares the cores and pays for each header, so one bare client repeats those of a real delivery. */
    void webhook() throws Exception {
        Map<String, String> headers = new HashMap<>();
        try (HttpReceiver server = new HttpReceiver(0);
                BareClient bare = BareClient.http("A bare client", server.url("in"), Map.of());
                BareClient alike = BareClient.http("A bare client, with the same headers", server.url("in"), headers)) {
            Receiver receiver = node -> {
                server.requests("in").get(0).headers().forEach((name, values) -> {
                    if (name.matches("(ce|webhook|idempotency)-.*")) {
                        headers.put(name, values.get(0));
                    }
                });
                List<String> bodies = server.requests("in").stream()
                        .map(request ->
                                JsonText.parse("The body", request.body()).asJsonObject())
                        .map(body -> body.getOrDefault("data", body).toString())
                        .toList();
                server.forget();
                return bodies;
            };
            drain(
                    "webhook",
                    20_000,
                    receiver,
                    List.of(bare, alike),
                    "url=" + server.url("in"),
                    "secret=" + WebhookSignatures.newSecret());
        }
    }

    void kafka() throws Exception {
        try (KafkaBroker broker = new KafkaBroker("out");
                BareClient bare = BareClient.kafka(broker.address(), "out")) {
            Map<TopicPartition, Long> offsets = new HashMap<>();
            Receiver receiver = node -> broker.read("out", offsets).stream()
                    .map(record -> new String(record.value(), UTF_8))
                    .toList();
            drain("kafka", 50_000, receiver, List.of(bare), "producer.bootstrap.servers=" + broker.address());
        }
    }

    void jms() throws Exception {
        drain("jms", 10_000, node -> List.of(node.get("queue", String[].class)), List.of(), "queue=jms/orders");
    }

    private void drain(String type, int events, Receiver receiver, List<BareClient> clients, String... own)
            throws Exception {
        WebArchive war = Wars.withTransport(
                Node.war(Stream.concat(
                                Stream.of(LOOPBACK, "outbox.destinations=out"),
                                Stream.concat(Stream.of("type=" + type, "topics=bench.outgoing"), Arrays.stream(own))
                                        .map(setting -> "outbox.destination.out." + setting))
                        .toArray(String[]::new)),
                type);
        try (Node node = type.equals("jms")
                ? new Node(database, options, Liberty::withMessaging, war.addClass(QueueReader.class))
                : new Node(database, options, server -> {}, war)) {
            for (int keys : new int[] {0, options.keys(), 1}) {
                Load load = Load.backlog(
                                options.events(keys == 1 ? events / 10 : events), keys, 0, options.payload(), 0)
                        .firing(Load.Fire.OUTGOING);
                List<Rounds.Side> sides = new ArrayList<>();
                sides.add(new Rounds.Side("Outbox EE", () -> new Ours(database, node)
                        .drainTo(load, () -> count(load, receiver.take(node)))));
                for (BareClient bare : keys == 0 ? clients : List.<BareClient>of()) {
                    sides.add(new Rounds.Side(
                            bare.name(),
                            () -> new Contender.Result(
                                    bare.perSecond(load), count(load, receiver.take(node)), Costs.NONE)));
                }
                Rounds.rate(keys == 0 ? 5 : 1, options)
                        .compare("Drain " + load.events() + " to " + type + ", " + keys + " keys", sides);
            }
        }
    }

    private static Arrivals.Summary count(Load load, List<String> payloads) {
        Arrivals arrivals = new Arrivals(load.events());
        payloads.stream()
                .map(payload -> Node.JSON.fromJson(payload, Outgoing.class))
                .forEach(event -> arrivals.arrived(event.number(), event.key()));
        return arrivals.summary();
    }
}
