package dev.outboxee.timer.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.PermanentFailure;
import dev.outboxee.spi.Settings;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Engines on real threads and real time, with Fault Tolerance absent. */
@ParameterizedClass
@MethodSource("dev.outboxee.support.Vendor#requested")
class ConcurrencyTest {
    private record Node(Engine engine, Future<?> loop) {}

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final java.util.concurrent.ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final List<Node> nodes = new ArrayList<>();
    private final Semaphore gate = new Semaphore(0);
    private final AtomicInteger hanging = new AtomicInteger();
    private final Bench bench;

    ConcurrencyTest(Vendor vendor) {
        bench = new Bench(vendor, UnaryOperator.identity());
        org.awaitility.Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
    }

    @AfterEach
    void stop() throws Exception {
        timer.shutdown();
        gate.release(1_000_000);
        for (Node node : nodes) {
            stop(node);
        }
        threads.shutdown();
        assertThat(threads.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
        assertThat(timer.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
        bench.close();
    }

    @Test
    void twoNodesThatPollOftenCallASlowHandlerExactlyOnceAnEventInOrder() throws SQLException {
        Map<String, List<Integer>> received = new ConcurrentHashMap<>();
        Set<String> inFlight = ConcurrentHashMap.newKeySet();
        for (int i = 0; i < 2; i++) {
            start(Map.of("mail", (event, attempt) -> {
                if (!inFlight.add(event.key())) {
                    throw new PermanentFailure("Two in flight");
                }
                received.computeIfAbsent(event.key(), key -> new CopyOnWriteArrayList<>())
                        .add(Integer.valueOf(event.payload()));
                Thread.sleep(200);
                inFlight.remove(event.key());
                return null;
            }));
        }
        bench.commit(1000, i -> Bench.event(null, "k" + i % 200, String.valueOf(i / 200)));

        await().until(() -> bench.count("status = 'delivered'") == 1000);
        assertThat(received.values()).hasSize(200).containsOnly(List.of(0, 1, 2, 3, 4));
    }

    @Test
    void aTenantThatHangsAfterAQuickStartLeavesSlotsForAnother() throws SQLException {
        AtomicInteger calls = new AtomicInteger();
        start(Map.of(
                "mail",
                (event, attempt) -> event.tenant().equals("A") && calls.incrementAndGet() > 300 ? hang() : null));
        bench.commit(5000, i -> Bench.event("A", null, "a"));
        await().until(() -> hanging.get() == 32);
        bench.commit(1, i -> Bench.event("B", null, "b"));

        await().until(() -> bench.count("status = 'delivered'") == 301 && bench.count("status = 'delivering'") == 32);
        assertThat(hanging).hasValue(32);
    }

    @Test
    void hungDestinationsLeaveWorkersForAnother() throws SQLException {
        Destination.Receiver hung = (event, attempt) -> hang();
        start(
                Map.of("a", hung, "b", hung, "c", hung, "sound", (event, attempt) -> null),
                "outbox.dispatcher.workers=16");
        bench.commit(200, i -> Bench.event(null, null, "e"));

        await().until(() -> bench.count("status = 'delivered' AND destination = 'sound'") == 200);
        assertThat(hanging.get()).isBetween(3, 15);
    }

    @Test
    void limitsOnConcurrencyHoldForADestinationAndForATenant() throws SQLException {
        start(
                Map.of("mail", (event, attempt) -> hang()),
                "outbox.destination.mail.concurrency=5",
                "outbox.tenant-concurrency=2");
        bench.commit(50, i -> Bench.event("A", null, "e"));
        await().during(Duration.ofMillis(300)).until(() -> hanging.get() == 2);

        bench.commit(50, i -> Bench.event("t" + i, null, "e"));
        await().during(Duration.ofMillis(300)).until(() -> hanging.get() == 5);
    }

    @Test
    void aHandlerThatIgnoresItsTimeoutNeverRunsBesideItsKeysNextAttempt() throws SQLException {
        List<String> calls = new CopyOnWriteArrayList<>();
        start(
                Map.of("mail", (event, attempt) -> {
                    calls.add(event.payload() + "#" + attempt);
                    return event.payload().equals("e0") && attempt == 1 ? hang() : null;
                }),
                "outbox.delivery.timeout=500ms",
                "outbox.retry.max-delay=1ms");
        bench.commit(2, i -> Bench.event(null, "k", "e" + i));
        await().until(() -> bench.count("attempts = 1 AND last_error LIKE 'Timed out%'") == 1);
        bench.commit(1, i -> Bench.event(null, "other", "free"));

        await().during(Duration.ofMillis(300)).until(() -> calls.equals(List.of("e0#1", "free#1")));
        gate.release();
        await().until(() -> calls.equals(List.of("e0#1", "free#1", "e0#2", "e1#1")));
    }

    @Test
    void aGracefulStopFinishesWhatItCanAndReleasesALastAttempt() throws Exception {
        CountDownLatch started = new CountDownLatch(2);
        Node node = start(
                Map.of("mail", (event, attempt) -> {
                    started.countDown();
                    if (event.key().equals("k0")) {
                        return hang();
                    }
                    new CountDownLatch(1).await();
                    return null;
                }),
                "outbox.retry.max-attempts=1",
                "outbox.dispatcher.shutdown-timeout=1s");
        bench.commit(4, i -> Bench.event(null, "k" + i % 2, "e"));
        started.await();
        node.engine().stop();
        gate.release();
        stop(node);

        assertThat(bench.deliveries("CONCAT(status, ' ', attempts)"))
                .containsExactly("delivered 1", "pending 0", "pending 0", "pending 0");
    }

    @Test
    void whatWaitsInMemoryIsBoundedByBytes() throws SQLException {
        AtomicInteger calls = new AtomicInteger();
        AtomicLong most = new AtomicLong();
        start(
                Map.of("mail", (event, attempt) -> {
                    calls.incrementAndGet();
                    most.accumulateAndGet(
                            bench.count("status = 'delivering'") + bench.count("status = 'delivered'") - calls.get(),
                            Math::max);
                    return null;
                }),
                "outbox.dispatcher.prefetch-size=100kB",
                "outbox.concurrency=1");
        bench.commit(300, i -> Bench.event(null, null, "x".repeat(10_000)));

        await().until(() -> bench.count("status = 'delivered'") == 300);
        assertThat(most.get()).isBetween(1L, 20L);
    }

    private String hang() {
        hanging.incrementAndGet();
        gate.acquireUninterruptibly();
        return null;
    }

    private Node start(Map<String, Destination.Receiver> receivers, String... lines) {
        Settings settings = TestSettings.of(lines);
        List<Destination> destinations = receivers.entrySet().stream()
                .map(named -> Bench.destination(named.getKey(), settings, false, named.getValue()))
                .toList();
        Engine engine = new Engine(
                destinations,
                NodeSettings.read(settings),
                new Engine.Environment(
                        bench.store(destinations),
                        Destination.Catalog.EMPTY,
                        Runnable::run,
                        threads,
                        System::nanoTime,
                        Math::random,
                        Monitor.NONE));
        var unused = timer.scheduleWithFixedDelay(engine::poll, 0, 10, TimeUnit.MILLISECONDS);
        nodes.add(new Node(engine, threads.submit(engine::run)));
        return nodes.get(nodes.size() - 1);
    }

    private static void stop(Node node) throws Exception {
        node.engine().stop();
        node.loop().get(30, TimeUnit.SECONDS);
    }
}
