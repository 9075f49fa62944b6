package dev.outboxee.it.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.it.broker.EchoTransport;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On a server with no security, metrics, tracing or health. */
class BareServerIT {
    @Test
    void theConsoleStaysClosedTheApplicationIsUnchangedAndOldEventsAreArchived() throws Exception {
        try (SharedDatabase database = new SharedDatabase(Vendor.current());
                Liberty server = new Liberty(database.serverVariables())) {
            server.deploy(Wars.withAdmin(Wars.withOutbox(
                                    "app",
                                    "outbox.retention=1s",
                                    "outbox.archive=true",
                                    "outbox.destinations=echo",
                                    "outbox.destination.echo.type=echo",
                                    "outbox.destination.echo.topics=*",
                                    "outbox.destination.echo.label=Got"))
                            .addClasses(Signup.class, EchoTransport.class))
                    .start();

            assertThat(server.get("/app/signup")).isEqualTo("joined");

            for (String path : List.of("/app/outbox/", "/app/outbox/api/overview")) {
                assertThat(server.callAs("operator", path, null))
                        .satisfies(answer ->
                                assertThat(answer.statusCode() + answer.body()).startsWith("403"));
            }
            await().until(() ->
                    database.column("SELECT status FROM outbox_archive").equals(List.of("delivered", "delivered")));
            assertThat(database.column("SELECT id FROM outbox_event")).isEmpty();
            assertThat(server.log()).doesNotContain("[ERROR", "FFDC", "WELD-000119");
        }
    }
}
