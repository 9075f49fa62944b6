package dev.outboxee.timer.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.PermanentFailure;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import dev.outboxee.transport.Rebuff;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A receiver that takes batches, and one that asks its whole destination to wait. */
class BatchTest {
    private final Instant start = Instant.now();
    private final List<List<StoredEvent>> batches = new ArrayList<>();
    private Duration elapsed = Duration.ZERO;
    private Stepper node;

    @AutoClose
    final Bench bench = new Bench(Vendor.H2, real -> start.plus(elapsed));

    @Test
    void aBatchNeverHoldsAKeyTwiceAndOneFailureStopsOnlyItsKey() throws SQLException {
        start(10, payload -> payload.equals("25") ? new PermanentFailure("too large") : null);
        bench.commit(100, i -> Bench.event(null, "k" + i % 25, String.valueOf(i)));
        node.settle();

        assertThat(batches).anyMatch(batch -> batch.size() == 10).allSatisfy(batch -> assertThat(batch)
                .hasSizeLessThanOrEqualTo(10)
                .extracting(StoredEvent::key)
                .doesNotHaveDuplicates());
        assertThat(batches.stream()
                        .flatMap(List::stream)
                        .collect(Collectors.groupingBy(
                                StoredEvent::key,
                                Collectors.mapping(event -> Integer.valueOf(event.payload()), Collectors.toList()))))
                .containsEntry("k0", List.of(0, 25))
                .allSatisfy((key, numbers) -> assertThat(numbers).isSorted());
        assertThat(List.of(
                        bench.count("status = 'delivered'"),
                        bench.count("status = 'dead_letter'"),
                        bench.count("status = 'blocked'")))
                .containsExactly(97L, 1L, 2L);
    }

    @Test
    void aBatchIsBoundedByBytes() throws SQLException {
        start(10, payload -> null);
        bench.commit(6, i -> Bench.event(null, null, "x".repeat(600_000)));
        node.settle();

        assertThat(batches).extracting(List::size).containsExactly(2, 2, 2);
    }

    @Test
    void retryAfterHoldsTheWholeDestinationAndSpendsOneAttempt() throws SQLException {
        start(1, payload -> batches.size() == 1 ? Rebuff.retryAfter("429", Duration.ofSeconds(90)) : null);
        bench.commit(5, i -> Bench.event(null, null, "e"));
        pass(0);
        pass(89);
        assertThat(batches).hasSize(1);

        pass(1);
        assertThat(bench.deliveries("CONCAT(status, attempts)"))
                .containsExactly("delivered2", "delivered1", "delivered1", "delivered1", "delivered1");
    }

    @Test
    void aReceiverThatIsGoneKeepsItsBacklogAndItsAttemptsUntilItIsResumed() throws SQLException {
        start(1, payload -> batches.size() == 1 ? Rebuff.gone("410") : null);
        bench.commit(2, i -> Bench.event(null, "k", "e"));
        pass(0);
        pass(1_000_000);
        assertThat(bench.deliveries("CONCAT(status, attempts, last_error)")).containsExactly("pending0410", "pending0");

        bench.store(List.of()).admin().resume("out", "");
        pass(1);
        assertThat(bench.count("status = 'delivered'")).isEqualTo(2);
    }

    private void start(int size, Function<String, RuntimeException> failure) {
        Settings settings = TestSettings.of();
        List<Destination> destinations = List.of(Bench.destination("out", settings, false, new Destination.Receiver() {
            @Override
            public String receive(StoredEvent event, int attempt) {
                throw new AssertionError("The engine calls receiveAll");
            }

            @Override
            public int batchSize() {
                return size;
            }

            @Override
            public List<CompletableFuture<String>> receiveAll(List<Destination.Parcel> parcels) {
                batches.add(parcels.stream().map(Destination.Parcel::event).toList());
                return parcels.stream()
                        .map(parcel -> failure.apply(parcel.event().payload()))
                        .map(e -> e == null
                                ? CompletableFuture.completedFuture("ok")
                                : CompletableFuture.<String>failedFuture(e))
                        .toList();
            }
        }));
        node = new Stepper(bench.store(destinations), destinations, settings, Runnable::run, () -> elapsed.toNanos());
    }

    private void pass(int seconds) {
        elapsed = elapsed.plusSeconds(seconds);
        node.settle();
    }
}
