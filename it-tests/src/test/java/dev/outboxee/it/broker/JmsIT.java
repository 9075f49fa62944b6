package dev.outboxee.it.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Against Liberty's own messaging engine. */
class JmsIT {
    @AutoClose
    final SharedDatabase database = new SharedDatabase(Vendor.current());

    JmsIT() throws Exception {}

    @Test
    void messagesArePersistentGroupedByKeyAndInOrderAndAFullQueueLosesNothing() throws Exception {
        try (Liberty server =
                new Liberty(database.serverVariables()).withMessaging().withTelemetry(false)) {
            server.configure("""
                    <messagingEngine><queue id="small" maxMessageDepth="100" exceptionDestination=""/></messagingEngine>
                    <jmsQueue jndiName="jms/small"><properties.wasJms queueName="small"/></jmsQueue>""")
                    .deploy(war("feed", "jms/small").addClasses(Feed.class, QueueReader.class))
                    .deploy(war("typo", "jms/nowhere"))
                    .start();
            assertThat(server.log())
                    .contains("outbox.destination.queue.queue (jms/nowhere) names no JMS Destination")
                    .doesNotContain("Application typo started");

            server.get("/feed/fire?from=0&to=300");
            await().until(() -> !deliveries("status", "last_error IS NOT NULL").isEmpty());
            List<String[]> messages = new ArrayList<>();
            await().until(() -> {
                server.get("/feed/queue").lines().forEach(line -> messages.add(line.split(" ", -1)));
                return messages.size() >= 300
                        && deliveries("status", "status <> 'delivered'").isEmpty();
            });

            assertThat(messages.stream()
                            .collect(Collectors.groupingBy(
                                    words -> words[0],
                                    Collectors.mapping(words -> Integer.valueOf(words[1]), Collectors.toList()))))
                    .hasSize(Feed.KEYS)
                    .containsKey("ké0")
                    .allSatisfy(
                            (key, numbers) -> assertThat(numbers).hasSize(30).isSorted());
            assertThat(messages)
                    .extracting(words -> words[2] + " " + words[3] + " " + words[4])
                    .containsOnly("order.placed web mode2");
            assertThat(messages.get(0)[6])
                    .startsWith(database.column("SELECT traceparent FROM outbox_event")
                            .get(0)
                            .substring(0, 36));
            assertThat(messages)
                    .extracting(words -> words[5])
                    .containsExactlyInAnyOrderElementsOf(deliveries("CONCAT(event_id, '=', receipt)", "TRUE"));
        }
    }

    private static WebArchive war(String name, String queue) {
        return Wars.withTransport(
                Wars.withOutbox(
                        name,
                        "outbox.destinations=queue",
                        "outbox.destination.queue.type=jms",
                        "outbox.destination.queue.topics=order.placed",
                        "outbox.destination.queue.queue=" + queue,
                        "outbox.retry.max-delay=500ms"),
                "jms");
    }

    private List<String> deliveries(String column, String condition) {
        return database.column(
                "SELECT " + column + " FROM outbox_delivery WHERE destination = 'queue' AND " + condition);
    }
}
