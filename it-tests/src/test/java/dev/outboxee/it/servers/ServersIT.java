package dev.outboxee.it.servers;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.AppServer;
import dev.outboxee.support.HttpReceiver;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same checks on each server, packaging and kind of data source. Liberty and Payara have EclipseLink, and WildFly Hibernate. */
@ParameterizedClass(name = "{0} {1} {2}")
@CsvSource({
    "liberty-25, war, xa",
    "liberty, ear, local",
    "wildfly, war, local",
    "wildfly, ear, xa",
    "payara, war, local",
    "payara, war, xa"
})
class ServersIT {
    private static SharedDatabase database;
    private static AppServer server;

    @Parameter(0)
    String product;

    @Parameter(1)
    String packaging;

    @Parameter(2)
    String kind;

    @BeforeParameterizedClassInvocation
    static void start(String product, String packaging, String kind) throws Exception {
        database = new SharedDatabase(Vendor.POSTGRESQL);
        boolean xa = kind.equals("xa");
        server = switch (product) {
            case "wildfly" -> new WildFly(database, xa);
            case "payara" -> new Payara(database, xa);
            default -> {
                Liberty liberty = new Liberty(database.serverVariables());
                if (product.endsWith("25")) {
                    liberty.onJava(requireNonNull(System.getenv("JAVA25_HOME"), "Name a JDK 25 in JAVA25_HOME"));
                }
                yield xa ? liberty.withXa() : liberty;
            }
        };
        String source = product.equals("wildfly") ? WildFly.DATA_SOURCE : "jdbc/shop";
        server.deploy(packaging.equals("ear") ? Packaging.ear(source) : Packaging.war(source))
                .start()
                .awaitLog("The outbox has started");
        if (product.endsWith("25")) {
            assertThat(server.log()).contains("version 25");
        }
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void stop() throws IOException {
        server.close();
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdi", "ejb", "nested"})
    void eventsCommitInTheBusinessTransactionAndReachEveryModulesHandlerInOrder(String transaction) throws Exception {
        assertThat(act(transaction, transaction)).isEqualTo("done");

        assertThat(database.column("""
                SELECT xmin::text FROM item WHERE id = ? UNION SELECT xmin::text FROM outbox_event WHERE aggregateid = ?
                UNION SELECT d.xmin::text FROM outbox_delivery d JOIN outbox_event e ON e.id = d.event_id
                WHERE e.aggregateid = ? AND d.topic = 'other'""", transaction, transaction, transaction)).hasSize(1);
        for (String handler : List.of("front", "back", "ejb")) {
            awaitReceipts(
                    transaction,
                    handler,
                    IntStream.range(0, 20).mapToObj(String::valueOf).toList());
        }
        assertThat(database.column(
                        "SELECT i.note FROM item i JOIN outbox_event e ON i.id = 'copy-' || e.id WHERE e.aggregateid = ?",
                        transaction))
                .hasSize(20);
    }

    @Test
    void aRollbackOrAFlushThatFailsAtCommitLeavesNoEvent() throws Exception {
        assertThat(act("rollback", "gone")).isEqualTo("failed");
        assertThat(database.column("SELECT aggregateid FROM outbox_event WHERE aggregateid IN ('gone', 'inner')"))
                .containsExactly("inner");
        assertThat(act("count", "inner")).isEqualTo("1");

        Queries.execute(database.dataSource(), "INSERT INTO item (id) VALUES ('taken')");
        for (String transaction : List.of("cdi", "ejb", "nested")) {
            assertThat(act(transaction, "taken")).isEqualTo("failed");
        }
        assertThat(database.column("SELECT id FROM outbox_event WHERE aggregateid = 'taken'"))
                .isEmpty();
        assertThat(database.column(
                        "SELECT position FROM outbox_delivery WHERE event_id NOT IN (SELECT id FROM outbox_event)"))
                .isEmpty();
    }

    @Test
    void deliveryFollowsTheCommitsAndNotTheFiring() throws Exception {
        Queries.execute(database.dataSource(), "INSERT INTO item (id) VALUES ('raced')");
        assertThat(act("overtake", "raced")).isEqualTo("done");
        awaitReceipts("raced", "front", List.of("committed first", "fired first"));
    }

    @Test
    void aRegisteredWebhookGetsWhatAnotherModulesFilterLetsThrough() throws Exception {
        try (HttpReceiver receiver = new HttpReceiver(0)) {
            assertThat(act("register", receiver.url("hook"))).isEqualTo("done");
            act("cdi", "hooked");
            await().until(() -> receiver.requests("hook").stream()
                    .anyMatch(request -> request.body().contains("\"note\":\"19\"")));
            assertThat(receiver.requests("hook")).hasSize(19);
        }
    }

    private static String act(String act, String item) throws Exception {
        return server.get("/front/act/" + act + "?item=" + item);
    }

    private static void awaitReceipts(String item, String handler, List<String> receipts) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> assertThat(database.column("""
                SELECT COALESCE(d.receipt, d.last_error) FROM outbox_delivery d JOIN outbox_event e ON e.id = d.event_id
                WHERE e.aggregateid = ? AND d.destination = ? ORDER BY d.last_attempt_at, d.position""", item, handler))
                .isEqualTo(receipts));
    }
}
