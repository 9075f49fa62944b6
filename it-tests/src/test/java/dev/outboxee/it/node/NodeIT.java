package dev.outboxee.it.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.Race;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What happens to deliveries when a server or its database stops, freezes or is short of connections. */
class NodeIT {
    private final List<Liberty> servers = new ArrayList<>();
    private final SharedDatabase database = new SharedDatabase(Vendor.current());

    NodeIT() throws Exception {}

    @AfterEach
    void stop() throws Exception {
        servers.forEach(Liberty::close);
        database.close();
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT) // It mostly waits.
    void dispatchResumesUnaidedAfterTheDatabaseWasDownAtDeploymentAndLater() throws Exception {
        database.stop();
        Liberty server = node().start();
        assertThat(server.log()).contains("It will start when the database answers", "Application node started");
        database.start();
        await().ignoreExceptions().until(() -> fire(server, "first"));
        awaitStatuses("delivered");

        fire(server, "brief");
        server.awaitLog("Handling brief");
        database.stop();
        Thread.sleep(Duration.ofSeconds(Long.getLong("test.outage.seconds", 60)).toMillis());
        database.start();

        awaitStatuses("delivered", "delivered");
        await().ignoreExceptions().until(() -> fire(server, "last"));
        awaitStatuses("delivered", "delivered", "delivered");
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT) // It mostly waits.
    void anotherNodeFinishesTheWorkOfAKilledOneWhenItsDefaultLeaseExpires() throws Exception {
        Liberty victim = node().jvmOptions("-Dhang=true").start();
        fire(victim, "hang");
        victim.awaitLog("Handling hang");
        Liberty survivor = node().start();
        victim.kill();

        awaitStatuses("delivered");
        assertThat(deliveries("CONCAT(attempts, ' ', receipt)")).containsExactly("1 " + survivor.pid());
    }

    @Test
    void aFrozenNodesLateResultIsRefusedAndCounted() throws Exception {
        Liberty frozen = node("outbox.lease=2s").start();
        fire(frozen, "slow");
        frozen.awaitLog("Handling slow");
        frozen.signal("STOP");
        Liberty other = node("outbox.lease=2s").start();
        awaitStatuses("delivered");
        frozen.signal("CONT");

        frozen.awaitLog("1 late results for script were refused");
        assertThat(deliveries("CONCAT(attempts, ' ', receipt)")).containsExactly("1 " + other.pid());
    }

    @Test
    void anEventThatKillsTheJvmBecomesADeadLetterAndItsBatchMatesDoNot() throws Exception {
        Liberty producer = node("outbox.dispatcher.enabled=false").start();
        fire(producer, "brief", "halt", "brief");
        producer.kill();
        Liberty server = node("outbox.lease=1s");
        AtomicInteger starts = new AtomicInteger();

        await().atMost(Duration.ofMinutes(3)).until(() -> {
            if (!server.isAlive()) {
                starts.incrementAndGet();
                server.launch();
            }
            return deliveries("status").equals(List.of("delivered", "dead_letter", "delivered"));
        });
        assertThat(starts.get()).isGreaterThanOrEqualTo(6);
    }

    @Test
    void aGracefulStopFinishesOneDeliveryAndReleasesAnotherOnItsLastAttempt() throws Exception {
        Liberty server = node("outbox.retry.max-attempts=1", "outbox.dispatcher.shutdown-timeout=7s")
                .jvmOptions("-Dhang=true")
                .start();
        fire(server, "slow", "hang");
        server.awaitLog("Handling slow");
        server.awaitLog("Handling hang");
        server.stop();

        assertThat(deliveries("CONCAT(status, ' ', attempts)")).containsExactly("delivered 1", "pending 0");
        assertThat(server.log()).doesNotContain("[ERROR");
    }

    @Test
    void undeployingLeavesNoThreadBehind() throws Exception {
        Liberty server = node().start();
        fire(server, "brief", "brief", "brief");
        awaitStatuses("delivered", "delivered", "delivered");
        assertThat(server.jcmd("Thread.print")).contains("dev.outboxee", "ManagedThread");

        Files.delete(server.folder().resolve("dropins/node.war"));
        server.awaitLog("CWWKZ0009I");
        assertThat(server.jcmd("Thread.print")).doesNotContain("dev.outboxee", "ManagedThread");
    }

    @Test
    void slowDeliveriesHoldNoConnectionOfAPoolOfTwo() throws Exception {
        Liberty server = node().jvmOptions("-Dhang=true")
                .configure("<variable name=\"db.pool\" value=\"2\"/>")
                .start();
        fire(server, Collections.nCopies(20, "hang").toArray(String[]::new));
        await().until(() -> server.log().split("Handling hang", -1).length == 21);
        Race.run(4, runner -> fire(server, "business"));

        await().until(() -> Collections.frequency(deliveries("status"), "delivered") == 4);
        assertThat(deliveries("status")).filteredOn("delivering"::equals).hasSize(20);
    }

    @Test
    void timeoutsAndRetriesHoldWithFaultToleranceSwitchedOffAndNoMessageIsLogged() throws Exception {
        Liberty server = node(
                        "MP_Fault_Tolerance_NonFallback_Enabled=false",
                        "outbox.delivery.timeout=500ms",
                        "outbox.retry.max-attempts=2",
                        "outbox.retry.max-delay=10ms")
                .jvmOptions("-Dhang=true")
                .start();
        fire(server, "hang", "fail");

        awaitStatuses("dead_letter", "dead_letter");
        assertThat(deliveries("last_error"))
                .containsExactly(
                        "Timed out: java.lang.InterruptedException",
                        "java.lang.IllegalStateException: a secret from the payload");
        assertThat(server.log().split("Handling fail", -1))
                .as("two attempts, with no quick retry")
                .hasSize(3);
        assertThat(server.log()).contains("outbox.attempt outcome=dead_letter").doesNotContain("a secret");
    }

    private Liberty node(String... settings) throws IOException {
        Liberty server = new Liberty(database.serverVariables())
                .deploy(Wars.withOutbox("node", settings).addClasses(Stage.class, Script.class));
        servers.add(server);
        return server;
    }

    private static boolean fire(Liberty server, String... actions) throws Exception {
        return server.get("/node/fire?do=" + String.join("&do=", actions)).equals("fired");
    }

    private List<String> deliveries(String column) {
        return database.column("SELECT " + column + " FROM outbox_delivery ORDER BY position");
    }

    private void awaitStatuses(String... expected) {
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(deliveries("status")).containsExactly(expected));
    }
}
