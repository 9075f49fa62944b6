package dev.outboxee.it.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.WebhookSignatures;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import dev.outboxee.support.kafka.KafkaBroker;
import io.cloudevents.CloudEvent;
import io.cloudevents.kafka.KafkaMessageFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Against a real broker. */
class KafkaIT {
    private static KafkaBroker broker;

    @AutoClose
    final SharedDatabase database = new SharedDatabase(Vendor.current());

    KafkaIT() throws Exception {}

    @BeforeAll
    static void startBroker() throws Exception {
        broker = new KafkaBroker("orders", "sized");
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void whileKafkaIsDownOthersCarryOnAndAfterItsRestartItCatchesUpInOrder() throws Exception {
        try (HttpReceiver receiver = new HttpReceiver(0);
                Liberty server = server(
                        "orders",
                        "outbox.destinations=stream, hook",
                        "outbox.webhook.allowed-networks=127.0.0.1",
                        "outbox.destination.hook.type=webhook",
                        "outbox.destination.hook.topics=order.*",
                        "outbox.destination.hook.url=" + receiver.url("hook"),
                        "outbox.destination.hook.secret=" + WebhookSignatures.newSecret(),
                        "outbox.destination.stream.delivery.timeout=3s",
                        "outbox.retry.max-delay=1s")) {
            server.get("/feed/fire?from=0&to=2000");
            await().pollInterval(Duration.ofMillis(5)).until(() -> count("stream", "status = 'delivered'") > 0);
            broker.kill();
            server.get("/feed/fire?from=2000&to=2500");
            await().until(() ->
                    count("local", "status = 'delivered'") == 2500 && count("hook", "status = 'delivered'") == 2500);
            await().until(() -> count("stream", "last_error IS NOT NULL") > 0);
            assertThat(count("stream", "status = 'delivered'")).isLessThanOrEqualTo(2000);

            broker.restart();
            await().atMost(Duration.ofMinutes(2)).until(() -> count("stream", "status = 'delivered'") == 2500);

            List<ConsumerRecord<String, byte[]>> records = broker.read("orders");
            Records.assertAllInOrder(records, 2500);
            assertThat(server.log().split("Handled ", -1)).hasSize(2501);
            assertThat(receiver.requests("hook")).hasSize(2500);

            ConsumerRecord<String, byte[]> first = records.stream()
                    .filter(record -> Records.number(record) == 0)
                    .findFirst()
                    .orElseThrow();
            CloudEvent event = KafkaMessageFactory.createReader(first).toEvent();
            assertThat(List.of(
                            event.getType(),
                            event.getSubject(),
                            event.getExtension("tenant"),
                            event.getDataContentType()))
                    .isEqualTo(List.of("order.placed", "ké0", "acme", "application/json"));
            assertThat(first.headers().lastHeader("outbox-header-sales.channel").value())
                    .asString(UTF_8)
                    .isEqualTo("web");
            Records.assertTraced(first, database);
            assertThat(database.column(
                                    "SELECT receipt FROM outbox_delivery WHERE destination = 'stream' AND event_id = ?",
                                    UUID.fromString(event.getId()))
                            .get(0))
                    .startsWith("orders-" + first.partition() + "@");
        }
    }

    @Test
    void aRecordThatIsTooLargeHoldsBackItsKeyAndNoOther() throws Exception {
        try (Liberty server = server(
                "sized", "outbox.destinations=stream", "outbox.destination.stream.producer.max.request.size=200000")) {
            server.get("/feed/fire?from=0&to=30&pad=300000");
            await().until(() ->
                    count("stream", "status = 'delivered'") == 27 && count("stream", "status = 'blocked'") == 2);

            assertThat(count("stream", "status = 'dead_letter' AND last_error LIKE '%RecordTooLarge%'"))
                    .isOne();
            assertThat(broker.read("sized"))
                    .hasSize(27)
                    .extracting(ConsumerRecord::key)
                    .doesNotContain("ké0");
        }
    }

    private Liberty server(String topic, String... more) throws Exception {
        String[] settings = Stream.concat(
                        Stream.of(
                                "outbox.destination.stream.type=kafka",
                                "outbox.destination.stream.topics=order.*",
                                "outbox.destination.stream.topic=" + topic,
                                "outbox.destination.stream.producer.bootstrap.servers=" + broker.address()),
                        Arrays.stream(more))
                .toArray(String[]::new);
        return new Liberty(database.serverVariables())
                .withTelemetry(false)
                .deploy(Wars.withTransport(Wars.withTransport(Wars.withOutbox("feed", settings), "kafka"), "webhook")
                        .addClass(Feed.class))
                .start();
    }

    private long count(String destination, String condition) {
        return Queries.number(
                database.dataSource(),
                "SELECT COUNT(*) FROM outbox_delivery WHERE destination = ? AND " + condition,
                destination);
    }
}
