package dev.outboxee.it.adoption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.WebhookSignatures;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A rolling deployment from {@link FirstRelease} to {@link SecondRelease}, with rows pending. */
class UpgradeIT {
    @AutoClose
    final SharedDatabase database = new SharedDatabase(Vendor.current());

    @AutoClose
    final HttpReceiver receiver = new HttpReceiver(0);

    UpgradeIT() throws Exception {}

    @Test
    void anOldNodeSpendsNoAttemptOnNewWorkAndANewOneDeliversOldAndNewInOrder() throws Exception {
        try (Liberty old = node(FirstRelease.class, "outbox.destination.post.start-paused=true")
                .start()) {
            await().until(() -> receiver.requests("hook").size() == 1);
            try (Liberty producer =
                    node(SecondRelease.class, "outbox.dispatcher.enabled=false").start()) {
                producer.stop();
            }

            Queries.execute(
                    database.dataSource(), "UPDATE outbox_destination SET paused_until = NULL WHERE name = 'mail'");
            assertThat(
                            database.column(
                                    "SELECT CONCAT(destination, ' ', attempts) FROM outbox_delivery WHERE status = 'pending' ORDER BY 1"))
                    .containsExactly("hook 0", "mail 0", "post 0", "ratings 0");

            try (Liberty next = node(SecondRelease.class).start()) {
                await().untilAsserted(() -> assertThat(
                                database.column(
                                        "SELECT receipt FROM outbox_delivery WHERE destination = 'mail' ORDER BY last_attempt_at, position"))
                        .containsExactly("second Ada0", "second Bo7", "second Bo7"));
                await().until(() -> database.column(
                                "SELECT status FROM outbox_delivery WHERE status <> 'delivered' OR attempts <> 1")
                        .isEmpty());
                assertThat(old.log() + next.log()).doesNotContain("[ERROR");
            }
            assertThat(receiver.requests("hook"))
                    .hasSize(3)
                    .last()
                    .extracting(HttpReceiver.Request::body)
                    .asString()
                    .contains("\"type\":\"order.created\"", "\"schemaVersion\":1,\"data\":{\"name\":\"Bo\"}");
        }
    }

    private Liberty node(Class<?> release, String... more) throws IOException {
        String[] settings = Stream.concat(
                        Arrays.stream(more),
                        Stream.of(
                                "outbox.destinations=hook",
                                "outbox.webhook.allowed-networks=127.0.0.1",
                                "outbox.destination.hook.type=webhook",
                                "outbox.destination.hook.topics=order.created",
                                "outbox.destination.hook.versions=order.created=1",
                                "outbox.destination.hook.url=" + receiver.url("hook"),
                                "outbox.destination.hook.secret=" + WebhookSignatures.newSecret()))
                .toArray(String[]::new);
        return new Liberty(database.serverVariables())
                .deploy(Wars.withTransport(Wars.withOutbox("shop", settings), "webhook")
                        .addClass(release));
    }
}
