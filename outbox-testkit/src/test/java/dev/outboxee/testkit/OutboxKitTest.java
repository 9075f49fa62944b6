package dev.outboxee.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.Delivery;
import dev.outboxee.DeliveryFilter;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxHandler;
import dev.outboxee.PermanentFailure;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Parity;
import dev.outboxee.admin.Status;
import jakarta.enterprise.event.Event;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OutboxKitTest {
    @Outbox("note")
    record Note(
            @Outbox.Key String key,
            String text,
            @Outbox.NotBefore Instant at) {
        Note(String key, String text) {
            this(key, text, null);
        }
    }

    private final List<String> read = new ArrayList<>();

    @RegisterExtension
    final OutboxKit outbox = new OutboxKit().with(this);

    @OutboxHandler("reader")
    void read(Note note, Delivery delivery) {
        read.add(note.text() + delivery.attempt());
    }

    @Test
    void nothingIsDeliveredUntilAStepAndEachStepIsOneAttempt() {
        Event<Object> events = outbox.event();
        events.fire("not an outbox event");
        List.of("a", "b", "c").forEach(text -> events.select(Note.class).fire(new Note("k", text)));
        assertThat(outbox.fired(Note.class)).extracting(Note::text).containsExactly("a", "b", "c");
        assertThat(read).isEmpty();

        for (int steps = 1; steps <= 3; steps++) {
            assertThat(outbox.step()).isTrue();
            assertThat(read).hasSize(steps);
        }

        assertThat(outbox.step()).isFalse();
        assertThat(read).containsExactly("a1", "b1", "c1");
    }

    @Test
    void aFailureHoldsItsKeyUntilTheClockReachesItsRetry() {
        outbox.failNext("reader", new IOException("down"));
        outbox.duplicateNext("reader");
        outbox.fire(new Note("k", "a"));
        outbox.fire(new Note("k", "b"));

        assertThat(outbox.drain()).isOne();
        assertThat(outbox.deliveries("reader"))
                .extracting(DeliveryInfo::status)
                .containsExactly(Status.FAILED, Status.BLOCKED);
        outbox.advance(Duration.ofMillis(999));
        assertThat(outbox.drain()).isZero();
        outbox.advance(Duration.ofMillis(1));
        outbox.drain();

        assertThat(read).containsExactly("a2", "a2", "b1");
    }

    @Test
    void aDelayedEventWaitsForItsTime() {
        Instant due = outbox.now().plus(Duration.ofDays(400));
        outbox.fire(new Note("k", "late", due));
        assertThat(outbox.drain()).isZero();
        outbox.advanceTo(due);
        assertThat(outbox.drain()).isOne();
    }

    @Test
    void aTransactionThatThrowsStoresNothingAndARefusalIsTheRealOne() {
        assertThatThrownBy(() -> outbox.transaction(() -> {
                    outbox.fire(new Note("k", "a"));
                    outbox.fire(new Note("k".repeat(256), "b"));
                }))
                .hasMessageContaining("the limit is 255");
        assertThat(outbox.fired(Note.class)).isEmpty();
        assertThat(outbox.drain()).isZero();
        assertThatThrownBy(() -> outbox.failNext("raeder", new IOException())).hasMessageContaining("[reader]");
    }

    @Test
    void aFilterDiscardsWithoutHoldingUpTheKey() {
        outbox.setting("outbox.destination.reader.filter", " Short ").with(new DeliveryFilter() {
            @Override
            public String name() {
                return "short";
            }

            @Override
            public boolean accepts(Delivery delivery) {
                return !delivery.payload().contains("long");
            }
        });
        List.of("a", "long", "c").forEach(text -> outbox.fire(new Note("k", text)));

        outbox.drain();

        assertThat(read).containsExactly("a1", "c1");
        assertThat(outbox.deliveries("reader").get(1))
                .extracting(DeliveryInfo::status, DeliveryInfo::attempts, DeliveryInfo::receipt)
                .containsExactly(Status.DISCARDED, 0, "Left out by the filter short");
    }

    @Test
    void theParityReportTellsEachWayThatTheTwoSidesCanDiffer() {
        outbox.setting("outbox.topic.note.mode", "Shadow")
                .setting("outbox.destination.trial.shadow", "true")
                .with(new Object() {
                    @OutboxHandler("trial")
                    @SuppressWarnings("UnusedMethod") // The kit calls it.
                    String rehearse(Note note) {
                        if (note.text().equals("fails")) {
                            throw new PermanentFailure("no");
                        }
                        return note.text();
                    }
                });
        BiConsumer<String, String> both = (text, summary) -> outbox.transaction(() -> {
            assertThat(outbox.cutover().inline(new Note(null, text), summary)).isTrue();
            outbox.fire(new Note(null, text));
        });
        both.accept("same", "same");
        both.accept("unsummarised", null);
        both.accept("new", "old");
        both.accept("fails", "fails");
        outbox.fire(new Note(null, "never asked"));
        outbox.cutover().inline(new Note(null, "never fired"));
        outbox.drain();
        both.accept("waits", "waits");

        Parity parity = outbox.admin().parity("note", Instant.EPOCH);

        assertThat(parity).isEqualTo(new Parity(2, 1, 1, 1, 1, 1, parity.examples()));
        assertThat(parity.examples()).hasSize(3);
        assertThat(read).isEmpty();
    }
}
