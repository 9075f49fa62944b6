package dev.outboxee.bench;

import static java.util.Objects.requireNonNull;

import dev.outboxee.WebhookSignatures;
import dev.outboxee.bench.app.Load;
import dev.outboxee.bench.extras.Endpoints;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Wars;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;

/** A node with many webhook endpoints: what it costs when idle, and how long the others wait when some hang. */
record ManyEndpoints(SharedDatabase database, Options options) {
    private static final int ENDPOINTS = 1000;
    private static final int HUNG = 50;
    private static final long IDLE_SECONDS = 60;

    /** Each hung endpoint has a backlog of 100 before the others' events begin. */
    void run() throws Exception {
        try (HttpReceiver receiver = new HttpReceiver(0);
                Node node = new Node(
                        database,
                        options,
                        server -> {},
                        Wars.withTransport(
                                        Node.war(
                                                Transports.LOOPBACK,
                                                "outbox.encryption-key="
                                                        + WebhookSignatures.newSecret()
                                                                .substring("whsec_".length())),
                                        "webhook")
                                .addClass(Endpoints.class))) {
            node.post("/bench/endpoints?count=" + ENDPOINTS + "&url=" + receiver.url(""));
            Thread.sleep(5000);
            Costs before = Costs.read(database);
            Thread.sleep(1000 * IDLE_SECONDS);
            System.out.println("Idle with " + ENDPOINTS + " endpoints, each second: "
                    + Costs.read(database).since(before, IDLE_SECONDS));
            IntStream.range(0, HUNG).forEach(i -> receiver.answer("" + i, HttpReceiver.never()));
            node.load(Load.backlog(100 * HUNG, 0, HUNG, options.payload(), 0).firing(Load.Fire.OUTGOING));
            Load live = new Load(
                    options.events(2 * ENDPOINTS),
                    ENDPOINTS,
                    ENDPOINTS,
                    options.payload(),
                    1,
                    1,
                    100,
                    true,
                    0,
                    Load.Fire.OUTGOING);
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
}
