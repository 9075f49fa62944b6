package dev.outboxee.it.adoption;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.Race;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CutoverIT {
    @AutoClose
    final SharedDatabase database = new SharedDatabase(Vendor.current());

    @AutoClose
    final Liberty server = new Liberty(database.serverVariables());

    CutoverIT() throws Exception {
        Queries.execute(database.dataSource(), "CREATE TABLE sent (number INTEGER, way VARCHAR(10))");
        server.deploy(Wars.withOutbox(
                                "legacy",
                                "outbox.destination.trial.shadow = TRUE \r",
                                "outbox.topic.mail.mode=Off\r",
                                "outbox.pol-interval=1s")
                        .addClass(Legacy.class))
                .start();
    }

    @Test
    void eachSideEffectHappensOnceWhileTheModeFlipsUnderLoadAndASeedResumesWithoutRepeats() throws Exception {
        assertThat(server.log())
                .contains(
                        "outbox.pol-interval is not a setting, and has no effect; the nearest is outbox.poll-interval");
        AtomicInteger next = new AtomicInteger(20);
        AtomicBoolean flipping = new AtomicBoolean(true);
        Race.run(7, runner -> {
            while (runner > 0 && flipping.get()) {
                server.get("/legacy/send?number=" + next.getAndIncrement());
            }
            if (runner == 0) {
                for (String mode :
                        List.of("configured", "shadow", "on for 50%, shadow", "on", "shadow", "off", "on", "off")) {
                    server.get("/legacy/mode?set=" + URLEncoder.encode(mode, UTF_8));
                    int from = next.get();
                    await().pollInterval(Duration.ofMillis(10)).until(() -> next.get() > from + 60);
                }
                // The setting changes while the application runs.
                await().until(() -> database.column("SELECT status FROM outbox_delivery WHERE status <> 'delivered'")
                        .isEmpty());
                long before = sent("outbox");
                server.get("/legacy/mode?set=configured&configure=on");
                await().until(() -> sent("outbox") > before + 20);
                flipping.set(false);
            }
        });
        awaitEachOnce(20, next.get());
        assertThat(sent("inline")).isGreaterThan(200);
        await().untilAsserted(() -> assertThat(server.get("/legacy/mode?set=on"))
                .matches("Parity\\[matched=\\d{3,}, different=0, waiting=0, failed=0, inlineOnly=0, shadowOnly=0.*"));

        Queries.execute(database.dataSource(), "DELETE FROM sent");
        server.get("/legacy/send?number=5");
        assertThat(List.of(
                        server.get("/legacy/seed?failAt=10"),
                        server.get("/legacy/seed?failAt=0"),
                        server.get("/legacy/seed?failAt=0")))
                .containsExactly("crashed", "20", "0");
        awaitEachOnce(0, 30);
    }

    private void awaitEachOnce(int from, int to) {
        await().until(() -> database.column(
                        "SELECT status FROM outbox_delivery WHERE status NOT IN ('delivered', 'discarded')")
                .isEmpty());
        assertThat(database.column("SELECT number FROM sent ORDER BY number"))
                .isEqualTo(IntStream.range(from, to).mapToObj(String::valueOf).toList());
    }

    private long sent(String way) {
        return Queries.number(database.dataSource(), "SELECT COUNT(*) FROM sent WHERE way = ?", way);
    }
}
