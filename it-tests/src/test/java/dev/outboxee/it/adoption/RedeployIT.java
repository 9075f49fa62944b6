package dev.outboxee.it.adoption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.nio.file.Files;
import java.time.Duration;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

class RedeployIT {
    private static final int REDEPLOYS = 10;

    @Test
    void tenRedeploysLeaveNoThreadTimerOrClassLoader() throws Exception {
        try (TestDatabase database = new TestDatabase(Vendor.current());
                Liberty server = new Liberty(database.serverVariables())) {
            WebArchive war = Wars.withOutbox("shop").addClass(FirstRelease.class);
            server.jvmOptions("-XX:SoftRefLRUPolicyMSPerMB=0")
                    .configure("<applicationMonitor pollingRate=\"100ms\"/>")
                    .deploy(war)
                    .start();
            for (int starts = 1; starts <= REDEPLOYS + 1; starts++) {
                int expected = starts;
                await().until(() -> server.log().split("CWWKZ0001I", -1).length > expected);
                if (starts == 1) {
                    assertThat(server.jcmd("VM.class_hierarchy")).contains("internal.engine.Engine/");
                    assertThat(server.jcmd("GC.class_histogram")).contains("internal.engine.Engine\n", "TimerNpImpl\n");
                }
                Files.delete(server.folder().resolve("dropins/shop.war"));
                await().until(() -> server.log().split("CWWKZ0009I", -1).length > expected);
                if (starts <= REDEPLOYS) {
                    server.deploy(war);
                }
            }

            assertThat(server.jcmd("Thread.print")).doesNotContain("dev.outboxee", "ManagedThread");
            await().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                assertThat(server.jcmd("GC.class_histogram"))
                        .doesNotContain("internal.engine.Engine\n", "TimerNpImpl\n");
                // Java 17's method handles remember the last record types that they saw, and so their loaders. A leak
                // would leave eleven.
                assertThat(server.jcmd("VM.class_hierarchy")
                                .lines()
                                .filter(line -> line.contains("internal.engine.Engine/")))
                        .hasSizeLessThanOrEqualTo(3);
            });
        }
    }
}
