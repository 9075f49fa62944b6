package dev.outboxee.timer.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.PermanentFailure;
import dev.outboxee.RetryLater;
import dev.outboxee.spi.Settings;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fate of one destination's failures, on a clock that the test moves. */
class RetryTest {
    private final Instant start = Instant.now();
    private final List<String> calls = new ArrayList<>();
    private Duration elapsed = Duration.ZERO;
    private Guard guard = Runnable::run;
    private Stepper node;

    @AutoClose
    final Bench bench = new Bench(Vendor.H2, real -> start.plus(elapsed));

    @Test
    void byDefaultAFailingDeliveryIsRetriedForAboutThreeDaysAndThenDies() throws SQLException {
        start((event, attempt) -> {
            throw new IOException("refused " + attempt);
        });
        bench.commit(1, i -> Bench.event(null, "k", "e"));
        node.settle();
        while (bench.count("status = 'failed'") == 1) {
            pass(calls.size() < 12 ? Duration.ofSeconds(1L << (calls.size() - 1)) : Duration.ofHours(1));
        }

        assertThat(bench.deliveries("CONCAT(status, ' ', attempts, ' ', last_error)"))
                .containsExactly("dead_letter 92 java.io.IOException: refused 92");
        assertThat(elapsed.toHours() * 0.9).as("hours, with the mean jitter").isBetween(70.0, 74.0);
    }

    @Test
    void aPermanentFailureDiesAtOnceAndRetryLaterSpendsNoAttemptEvenWhenWrapped() throws SQLException {
        start(
                (event, attempt) -> {
                    throw new IllegalStateException(
                            event.payload().equals("bad")
                                    ? new PermanentFailure("no such user")
                                    : new RetryLater(Duration.ofMinutes(5)));
                },
                "outbox.retry.max-attempts=1");
        bench.commit(2, i -> Bench.event(null, null, i == 0 ? "bad" : "later"));
        pass(Duration.ZERO);
        pass(Duration.ofMinutes(4));
        pass(Duration.ofMinutes(1));

        assertThat(calls).containsExactly("bad#1", "later#1", "later#1");
        assertThat(bench.deliveries("CONCAT(status, ' ', attempts)")).containsExactly("dead_letter 1", "failed 0");
    }

    @Test
    void aQuickRetryBelongsToTheSameAttemptAndNeedsNoRateLimit() throws SQLException {
        guard = delivery -> {
            try {
                delivery.run();
            } catch (Guard.TransientFault e) {
                delivery.run();
            }
        };
        start((event, attempt) -> {
            throw new IOException();
        });
        bench.commit(1, i -> Bench.event(null, null, "e"));
        node.settle();
        assertThat(calls).containsExactly("e#1", "e#1");

        start(
                (event, attempt) -> {
                    throw new IOException();
                },
                "outbox.rate=100/s");
        pass(Duration.ofSeconds(1));
        assertThat(calls).containsExactly("e#1", "e#1", "e#2");
    }

    @Test
    void aTimeoutIsNamedAsOneHoweverLongTheGuardTookToCall() throws SQLException {
        guard = delivery -> {
            elapsed = elapsed.plusSeconds(1);
            delivery.run();
        };
        start(
                (event, attempt) -> {
                    elapsed = elapsed.plusSeconds(1);
                    node.engine.step();
                    Thread.sleep(5000);
                    return "never interrupted";
                },
                "outbox.delivery.timeout=2s");
        bench.commit(1, i -> Bench.event(null, null, "e"));

        node.settle();

        assertThat(bench.deliveries("last_error")).singleElement().asString().startsWith("Timed out: ");
    }

    @Test
    void aRefusalByTheGuardSpendsNoAttempt() throws SQLException {
        AtomicInteger refusals = new AtomicInteger(3);
        guard = delivery -> {
            if (refusals.getAndDecrement() > 0) {
                throw new IllegalStateException("The bulkhead is full");
            }
            delivery.run();
        };
        start((event, attempt) -> "ok", "outbox.retry.max-attempts=1");
        bench.commit(1, i -> Bench.event(null, "k", "e"));
        for (int i = 0; i < 5; i++) {
            pass(Duration.ofMillis(100));
        }

        assertThat(bench.deliveries("CONCAT(status, ' ', attempts, ' ', receipt)"))
                .containsExactly("delivered 1 ok");
    }

    @Test
    void aDeliveryWhoseEventHasGoneIsADeadLetter() throws SQLException {
        start((event, attempt) -> null);
        bench.commit(2, i -> Bench.event(null, null, "e" + i));
        bench.database.execute("DELETE FROM outbox_event WHERE payload = 'e0'");
        node.settle();

        assertThat(bench.deliveries("status")).containsExactly("dead_letter", "delivered");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100})
    void anOutageCostsProbesAndNotTheBacklogsAttempts(int tenants) throws SQLException {
        AtomicBoolean down = new AtomicBoolean(true);
        start((event, attempt) -> {
            if (down.get()) {
                throw new IOException();
            }
            return null;
        });
        bench.commit(1000, i -> Bench.event(tenants == 0 ? null : "t" + i % tenants, "k" + i, "e"));
        node.settle();
        assertThat(calls)
                .as("until it opens, at most each of those tenants' ten events")
                .hasSizeBetween(Breaker.SOURCES, Breaker.SOURCES * (tenants > 1 ? 10 : 1));
        calls.clear();
        for (int i = 0; i < 600; i++) {
            pass(Duration.ofMillis(100));
        }
        assertThat(calls).as("probes in a minute").hasSizeBetween(6, 20);

        down.set(false);
        pass(Duration.ofSeconds(10));
        pass(Duration.ofSeconds(10));
        assertThat(bench.count("status = 'delivered'")).isEqualTo(1000);
    }

    @Test
    void oneTenantsOrKeysFailuresStopNobodyElse() throws SQLException {
        start(
                (event, attempt) -> {
                    if (event.payload().equals("bad")) {
                        throw new IOException();
                    }
                    return null;
                },
                "outbox.skip-dead-letters=true",
                "outbox.retry.max-attempts=2",
                "outbox.retry.max-delay=1ms");
        bench.commit(200, i -> i < 100 ? Bench.event("broken", "k" + i, "bad") : Bench.event(null, "one key", "bad"));
        for (int i = 0; i < 120; i++) {
            pass(Duration.ofMillis(1));
        }
        assertThat(bench.count("status = 'dead_letter'")).isEqualTo(100);

        bench.commit(2, i -> Bench.event(i == 0 ? "sound" : null, "k", "good"));
        node.settle();
        assertThat(calls).filteredOn("good#1"::equals).hasSize(2);
    }

    @Test
    void aNodeThatWakesAfterItsLeaseStartsNothingMoreAndItsResultIsRefusedAndCounted() throws SQLException {
        start((event, attempt) -> null);
        Stepper other = node;
        start((event, attempt) -> {
            if (event.payload().equals("e1")) {
                elapsed = elapsed.plusSeconds(16);
                other.settle();
            }
            return "frozen";
        });
        bench.commit(4, i -> Bench.event(null, "k", "e" + i));
        node.settle();

        assertThat(calls).containsExactly("e0#1", "e1#1", "e1#1", "e2#1", "e3#1");
        assertThat(bench.deliveries("receipt")).containsExactly("frozen", "null", "null", "null");
        assertThat(node.engine.lateResults()).isEqualTo(3);
    }

    @Test
    void aLeaseFollowsALongDelivery() throws SQLException {
        start((event, attempt) -> null);
        Stepper other = node;
        start(
                (event, attempt) -> {
                    for (int i = 0; i < 60; i++) {
                        elapsed = elapsed.plusSeconds(1);
                        node.engine.step();
                        other.settle();
                    }
                    return "slow";
                },
                "outbox.delivery.timeout=2m");
        bench.commit(1, i -> Bench.event(null, "k", "e"));
        node.settle();

        assertThat(calls).containsExactly("e#1");
        assertThat(bench.deliveries("receipt")).containsExactly("slow");
    }

    private void start(Destination.Receiver receiver, String... lines) {
        Settings settings = TestSettings.of(lines);
        List<Destination> destinations = List.of(Bench.destination("mail", settings, false, (event, attempt) -> {
            calls.add(event.payload() + "#" + attempt);
            return receiver.receive(event, attempt);
        }));
        node = new Stepper(bench.store(destinations), destinations, settings, guard, () -> elapsed.toNanos());
    }

    private void pass(Duration time) {
        elapsed = elapsed.plus(time);
        node.settle();
    }
}
