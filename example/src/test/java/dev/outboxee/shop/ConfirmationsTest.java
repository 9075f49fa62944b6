package dev.outboxee.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Status;
import dev.outboxee.testkit.EventExamples;
import dev.outboxee.testkit.OutboxKit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConfirmationsTest {
    private static final String EMAIL = "confirmation-email";

    @RegisterExtension
    final OutboxKit outbox = new OutboxKit().with(new Confirmations());

    @Test
    void anUpdateWaitsWhileItsOrdersConfirmationIsRetried() {
        outbox.failNext(EMAIL, new IOException("The mail server is down"));
        outbox.fire(new OrderPlaced("1", "me@example.com", BigDecimal.TEN, "en"));
        outbox.fire(new OrderUpdated("1", "paid"));

        outbox.drain();
        assertThat(statuses()).containsExactly(Status.FAILED, Status.BLOCKED);

        outbox.advance(Duration.ofSeconds(1));
        outbox.drain();
        assertThat(statuses()).containsExactly(Status.DELIVERED, Status.DELIVERED);
    }

    @Test
    void aLanguageWithNoTemplateIsADeadLetterAtOnce() {
        outbox.fire(new OrderPlaced("1", "me@example.com", BigDecimal.TEN, "xx"));
        outbox.drain();
        assertThat(statuses()).containsExactly(Status.DEAD_LETTER);
    }

    @Test
    void theEventsStillReadWhatEarlierReleasesStored() throws IOException {
        EventExamples examples = new EventExamples(Path.of("src/test/events"));
        examples.check(
                new OrderPlaced("1", "me@example.com", new BigDecimal("42.50"), "en"), new OrderUpdated("1", "paid"));
        examples.writeCatalogue(Path.of("target/events.md"), OrderPlaced.class, OrderUpdated.class);
    }

    private List<Status> statuses() {
        return outbox.deliveries(EMAIL).stream().map(DeliveryInfo::status).toList();
    }
}
