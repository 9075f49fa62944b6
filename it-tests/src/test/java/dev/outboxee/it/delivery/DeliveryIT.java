package dev.outboxee.it.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxAdmin;
import dev.outboxee.it.ArquillianServer;
import dev.outboxee.it.delivery.Events.Booked;
import dev.outboxee.it.delivery.Events.Cancelled;
import dev.outboxee.it.delivery.Events.Hidden;
import dev.outboxee.it.delivery.Events.Placed;
import dev.outboxee.it.delivery.Events.Reminder;
import dev.outboxee.it.delivery.Events.Scripted;
import dev.outboxee.it.delivery.Received.Call;
import dev.outboxee.support.Queries;
import jakarta.annotation.Resource;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** From {@code fire()} to the handler. The poll is an hour apart, so only the wake on commit can deliver. */
@ExtendWith(ArquillianExtension.class)
class DeliveryIT {
    private final String id = UUID.randomUUID().toString();

    @Inject
    Received received;

    @Inject
    Event<Object> events;

    @Inject
    OutboxAdmin admin;

    @Inject
    UserTransaction transaction;

    @Resource(lookup = "jdbc/shop")
    DataSource shop;

    @Deployment
    static WebArchive deployment() {
        return ArquillianServer.war(
                "delivery",
                DeliveryIT.class,
                "outbox.poll-interval=1h",
                "outbox.retry.max-delay=10ms",
                "outbox.retry.max-attempts=2",
                "outbox.destination.script.delivery.timeout=1s",
                "outbox.destination.booking.delivery.timeout=5m",
                "Timeout/value=1",
                "Retry/maxRetries=9");
    }

    @Test
    void anEventArrivesWithAllItsFacts() throws Exception {
        Placed event = new Placed(id, "acme", "web \"shop\"", "text", new BigDecimal("19.90"));
        commit(event);
        Call call = received.await("mail", id, 1).get(0);
        Delivery delivery = call.delivery();

        assertThat(call.event()).isEqualTo(event);
        assertThat(List.of(
                        delivery.topic(),
                        delivery.tenant(),
                        delivery.schemaVersion(),
                        delivery.attempt(),
                        delivery.headers(),
                        delivery.eventId().version()))
                .isEqualTo(List.of("order.placed", "acme", 3, 1, Map.of("origin", "web \"shop\""), 7));
        assertThat(delivery.createdAt()).isBetween(call.at().minusSeconds(60), call.at());
        assertThat(delivery.payload()).contains("\"total\":19.90");
        assertThat(delivery.toString()).doesNotContain("19.90");
        awaitRows("mail", "CONCAT(d.status, ' ', d.receipt)", "delivered sent " + id);
    }

    @Test
    void payloadsOfEverySizeAndCharacterArriveIdentical() throws Exception {
        List<Placed> sent = IntStream.of(256, 4001, 1_000_000)
                .mapToObj(size -> new Placed(id, "😀\"'\0\\\uD800é".repeat(8) + "x".repeat(size - 176)))
                .toList();
        commit(sent.toArray());

        assertThat(received.await("mail", id, 3)).extracting(Call::event).isEqualTo(sent);
    }

    @Test
    void aClassWithPrivateFieldsAndNoGettersKeepsItsData() throws Exception {
        commit(new Hidden(id, List.of(1, 2)));

        assertThat(received.await("mail", id, 1).get(0).event()).hasToString(id + "[1, 2]");
    }

    @Test
    void twoEventTypesOfOneKeyKeepFireOrderAcrossTheMethodsOfOneName() throws Exception {
        List<Object> sent = IntStream.range(0, 100)
                .<Object>mapToObj(i -> i % 3 == 2 ? new Cancelled(id) : new Placed(id, "e" + i))
                .toList();
        commit(sent.toArray());

        assertThat(received.await("mail", id, 100)).extracting(Call::event).isEqualTo(sent);
    }

    @Test
    void aCorruptRowIsADeadLetterWithItsCauseAndTheOthersAreDelivered() throws Exception {
        transaction.begin();
        IntStream.range(0, 100).forEach(i -> events.fire(new Placed(null, id + i)));
        Queries.execute(
                shop,
                "UPDATE delivery_event SET payload = '{not json', aggregateid = ? WHERE payload LIKE ?",
                id,
                "%" + id + "0\"%");
        transaction.commit();

        assertThat(received.await("mail", null, 99)).hasSize(99);
        awaitRows("mail", "d.status", "dead_letter");
        assertThat(rows("mail", "d.last_error").get(0)).contains("cannot be read as Placed", "JsonbException");
    }

    @Test
    void aHandlerHasARequestContextAndNoTransactionAndGetsAQuickSecondTry() throws Exception {
        commit(new Scripted(id, "fail once"));

        awaitRows("script", "CONCAT(d.status, ' ', d.attempts, ' ', d.receipt)", "delivered 1 transaction null");
        assertThat(received.calls("script", id))
                .extracting(call -> call.delivery().attempt())
                .containsExactly(1, 1);
    }

    @Test
    void handlersOfOneEventSucceedAndFailIndependently() throws Exception {
        commit(new Scripted(id, "fail"));

        awaitRows("script", "CONCAT(d.status, ' ', d.attempts)", "dead_letter 2");
        awaitRows("audit", "CONCAT(d.status, ' ', d.attempts)", "delivered 1");
        assertThat(received.calls("script", id))
                .extracting(call -> call.delivery().attempt())
                .containsExactly(1, 1, 2, 2);
        assertThat(received.calls("audit", id)).hasSize(1);
        assertThat(rows("script", "d.last_error").get(0))
                .startsWith("java.io.IOException: NUL \uFFFD, half a pair \uFFFD")
                .hasSize(2000);
    }

    @Test
    void aTimeoutInterruptsTheHandlerAndGetsNoQuickSecondTry() throws Exception {
        commit(new Scripted(id, "hang"));

        awaitRows(
                "script",
                "CONCAT(d.status, ' ', d.last_error)",
                "dead_letter Timed out: java.lang.InterruptedException");
        assertThat(received.calls("script", id))
                .extracting(call -> call.delivery().attempt())
                .containsExactly(1, 2);
    }

    @Test
    void anEjbsPermanentFailureBlocksItsKeyUntilItIsReplayed() throws Exception {
        commit(new Scripted(id, "refuse"), new Scripted(id, "follow"));
        awaitRows("audit", "d.status", "dead_letter", "blocked");

        assertThat(admin.replay(received.calls("audit", id).get(0).delivery().eventId(), "audit", ""))
                .isTrue();
        awaitRows("audit", "d.status", "delivered", "delivered");
    }

    @Test
    void aDelayedEventWaitsAndARepeatIsDiscarded() throws Exception {
        Instant at = Instant.now().plusSeconds(2);
        commit(new Reminder(id, at, null), new Reminder(id, null, id), new Reminder(id, null, id));

        awaitRows("mail", "d.status", "delivered", "discarded", "delivered");
        assertThat(received.calls("mail", id)).hasSize(2).last().satisfies(call -> assertThat(call.at())
                .isAfterOrEqualTo(at));
    }

    @Test
    void aBacklogForASlowTransactionalHandlerLeavesTheApplicationItsConnections() throws Exception {
        commit(IntStream.range(0, 300).mapToObj(Booked::new).toArray());
        received.await("booking", null, 8);
        commit(new Placed(id, "business goes on"));
        received.await("mail", id, 1);

        assertThat(received.calls("booking", null)).hasSize(8);
        received.gate().release(300);
        assertThat(received.await("booking", null, 300)).hasSize(300);
    }

    private void commit(Object... fired) throws Exception {
        transaction.begin();
        Arrays.stream(fired).forEach(events::fire);
        transaction.commit();
    }

    private List<String> rows(String destination, String column) {
        return Queries.column(
                shop,
                "SELECT " + column
                        + " FROM delivery_delivery d JOIN delivery_event e ON e.id = d.event_id WHERE e.aggregateid = ? AND d.destination = ? ORDER BY d.position",
                id,
                destination);
    }

    private void awaitRows(String destination, String column, String... expected) {
        await().pollInSameThread()
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(rows(destination, column)).containsExactly(expected));
    }
}
