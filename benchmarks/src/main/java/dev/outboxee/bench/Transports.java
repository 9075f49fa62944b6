package dev.outboxee.bench;

import static java.util.Objects.requireNonNull;

import dev.outboxee.WebhookSignatures;
import dev.outboxee.bench.app.Load;
import dev.outboxee.bench.endpoints.Endpoints;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Wars;
import dev.outboxee.support.kafka.KafkaBroker;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drains through each transport, with its receiver on the same machine, until the last result is recorded. */
record Transports(SharedDatabase database, Options options) {
    private static final int ENDPOINTS = 1000;
    private static final int HUNG = 50;
    private static final String LOOPBACK = "outbox.webhook.allowed-networks=127.0.0.1/32";

    void webhook() throws Exception {
        try (HttpReceiver receiver = new HttpReceiver(0)) {
            drain(
                    "webhook",
                    20_000,
                    receiver::forget,
                    "url=" + receiver.url("in"),
                    "secret=" + WebhookSignatures.newSecret());
        }
    }

    void kafka() throws Exception {
        try (KafkaBroker broker = new KafkaBroker("out")) {
            drain("kafka", 50_000, () -> {}, "producer.bootstrap.servers=" + broker.address());
        }
    }

    void jms() throws Exception {
        // Nothing reads the queue, and the broker's store holds about 50,000.
        drain("jms", 4000, () -> {}, "queue=jms/orders");
    }

    /** Each hung endpoint has a backlog of 100 before the others' events begin. */
    void endpoints() throws Exception {
        try (HttpReceiver receiver = new HttpReceiver(0);
                Node node = new Node(
                        database,
                        options,
                        server -> {},
                        Wars.withTransport(
                                        Node.war(
                                                LOOPBACK,
                                                "outbox.encryption-key="
                                                        + WebhookSignatures.newSecret()
                                                                .substring("whsec_".length())),
                                        "webhook")
                                .addClass(Endpoints.class))) {
            node.post("/bench/endpoints?count=" + ENDPOINTS + "&url=" + receiver.url(""));
            IntStream.range(0, HUNG).forEach(i -> receiver.answer("" + i, HttpReceiver.never()));
            node.load(Load.backlog(100 * HUNG, 0, HUNG, options.payload(), 0).forTransports());
            Load live = new Load(
                    options.events(2 * ENDPOINTS), ENDPOINTS, ENDPOINTS, options.payload(), 1, 1, 100, true, 0, true);
            Series median = new Series();
            Series p99 = new Series();
            for (int run = 0; run < options.runs(); run++) {
                receiver.forget();
                node.load(live);
                long expected = IntStream.range(0, live.events())
                        .filter(number -> number % ENDPOINTS >= HUNG)
                        .count();
                double[] millis = latencies(receiver);
                for (; millis.length < expected; millis = latencies(receiver)) {
                    Thread.sleep(200);
                }
                median.add(millis[millis.length / 2]);
                p99.add(millis[(int) (millis.length * 0.99)]);
            }
            median.print(ENDPOINTS + " endpoints, " + HUNG + " hung, 100/s: others' p50", "ms");
            p99.print(ENDPOINTS + " endpoints, " + HUNG + " hung, 100/s: others' p99", "ms");
        }
    }

    /** From the event's own time, which is when it was fired, to its arrival. */
    private static double[] latencies(HttpReceiver receiver) {
        return IntStream.range(HUNG, ENDPOINTS)
                .boxed()
                .flatMap(i -> receiver.requests("" + i).stream())
                .mapToDouble(request ->
                        Duration.between(Instant.parse(requireNonNull(request.header("ce-time"))), request.at())
                                        .toNanos()
                                / 1e6)
                .sorted()
                .toArray();
    }

    private void drain(String type, int events, Runnable between, String... own) throws Exception {
        String[] settings = Stream.concat(
                        Stream.of(LOOPBACK, "outbox.destinations=out"),
                        Stream.concat(Stream.of("type=" + type, "topics=bench.outgoing"), Arrays.stream(own))
                                .map(setting -> "outbox.destination.out." + setting))
                .toArray(String[]::new);
        Node.Setup setup = type.equals("jms") ? Liberty::withMessaging : server -> {};
        try (Node node = new Node(database, options, setup, Wars.withTransport(Node.war(settings), type))) {
            for (int keys : new int[] {0, options.keys(), 1}) {
                Load load = Load.backlog(
                                options.events(keys == 1 ? events / 10 : events), keys, 0, options.payload(), 0)
                        .forTransports();
                Series.of(2, options.runs(), () -> {
                            AtomicLong start = new AtomicLong();
                            Backlogs.build(database, node, load, () -> start.getAndSet(System.nanoTime()));
                            Backlogs.awaitRecorded(database);
                            double rate = load.events() / Series.secondsSince(start.get());
                            if (Queries.number(
                                            database.dataSource(),
                                            "SELECT COUNT(*) FROM outbox_delivery WHERE status = 'delivered' AND attempts = 1")
                                    != load.events()) {
                                throw new IllegalStateException("Some deliveries failed");
                            }
                            Backlogs.clear(database);
                            between.run();
                            return rate;
                        })
                        .print("Drain " + load.events() + " to " + type + ", " + keys + " keys", "events/s");
            }
        }
    }
}
