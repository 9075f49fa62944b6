package dev.outboxee.it.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import dev.outboxee.support.kafka.Debezium;
import dev.outboxee.support.kafka.KafkaBroker;
import io.cloudevents.CloudEvent;
import io.cloudevents.kafka.KafkaMessageFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Follows the manual's switch from polling to Debezium and back, with events fired between all its steps. */
class CdcIT {
    private static final int STEP = 50;

    @AutoClose
    final KafkaBroker broker = new KafkaBroker("orders");

    @AutoClose
    final SharedDatabase database = new SharedDatabase(Vendor.POSTGRESQL);

    @AutoClose
    Liberty server;

    private int fired;

    CdcIT() throws Exception {}

    @Test
    void theSwitchInBothDirectionsLeavesNoGapAndReordersNothing() throws Exception {
        deploy("polled");
        try (Debezium debezium = new Debezium(database, broker)) {
            fire();
            deploy("polled, orders");
            awaitAll();
            admin("pause", "polled");
            debezium.start();
            deploy("orders");
            admin("retire", "polled");
            int first = fired;
            fire();
            awaitAll();

            assertThat(database.column(
                            "SELECT destination FROM outbox_delivery d JOIN outbox_event e ON e.id = d.event_id WHERE e.payload LIKE ?",
                            "%\"number\":" + first + ",%"))
                    .containsExactly("local");
            assertThat(server.get("/feed/remind")).contains("Feed$Reminder has a delay or a deduplication key");
            assertThat(server.get("/feed/remind?once=1")).contains("the cdc destination orders");
            assertCloudEvent(first);
            assertThat(published(1)).as("a row from before the mark").hasSize(1);

            debezium.kill();
            fire();
            debezium.start();
            awaitAll();

            deploy("orders, polled", "outbox.destination.polled.start-paused=true");
            awaitAll();
            assertThat(
                            database.column(
                                    "SELECT DISTINCT status FROM outbox_delivery WHERE destination = 'polled' AND status <> 'discarded' ORDER BY 1"))
                    .containsExactly("delivered", "pending");
            debezium.kill();
            fire();
            admin("resume", "polled");
            deploy("polled");
            admin("retire", "orders");
            awaitAll();
        }
        assertThat(broker.read("orders"))
                .allSatisfy(record -> assertThat(record.value()).asString(UTF_8).doesNotContain("not for the broker"));
    }

    private void assertCloudEvent(int number) {
        ConsumerRecord<String, byte[]> record = published(number).get(0);
        CloudEvent event = KafkaMessageFactory.createReader(record).toEvent();
        assertThat(List.of(event.getType(), event.getDataContentType(), event.getExtension("schemaversion")))
                .isEqualTo(List.of("order.placed", "application/json", "1"));
        Records.assertTraced(record, database);
        assertThat(event.getTime().toInstant()).isBetween(Instant.now().minusSeconds(600), Instant.now());
        assertThat(database.column("SELECT payload FROM outbox_event WHERE id = ?", UUID.fromString(event.getId())))
                .containsExactly(new String(record.value(), UTF_8));
    }

    private List<ConsumerRecord<String, byte[]>> published(int number) {
        return broker.read("orders").stream()
                .filter(record -> Records.number(record) == number)
                .toList();
    }

    private void deploy(String destinations, String... more) throws Exception {
        if (server != null) {
            server.stop();
        }
        String[] settings = Stream.concat(
                        Stream.of(
                                "outbox.destinations=" + destinations,
                                "outbox.destination.orders.type=cdc",
                                "outbox.destination.orders.topics=order.*",
                                "outbox.destination.polled.type=kafka",
                                "outbox.destination.polled.topics=order.*",
                                "outbox.destination.polled.topic=orders",
                                "outbox.destination.polled.producer.bootstrap.servers=" + broker.address()),
                        Arrays.stream(more))
                .toArray(String[]::new);
        server = new Liberty(database.serverVariables())
                .withTelemetry(false)
                .deploy(Wars.withTransport(Wars.withOutbox("feed", settings), "kafka")
                        .addClass(Feed.class));
        server.start();
        fire();
    }

    private void admin(String act, String destination) throws Exception {
        server.get("/feed/admin?do=" + act + "&to=" + destination);
        fire();
    }

    private void fire() throws Exception {
        server.get("/feed/fire?from=" + fired + "&to=" + (fired + STEP));
        fired += STEP;
    }

    private void awaitAll() {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> Records.assertAllInOrder(broker.read("orders"), fired));
    }
}
