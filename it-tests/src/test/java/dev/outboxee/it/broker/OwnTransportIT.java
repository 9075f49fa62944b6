package dev.outboxee.it.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An application's own transport, set up by environment variables alone. */
class OwnTransportIT {
    @Test
    void itIsFoundAndGivenItsSettings() throws Exception {
        try (TestDatabase database = new TestDatabase(Vendor.current());
                Liberty server = new Liberty(database.serverVariables())) {
            Files.write(
                    server.folder().resolve("server.env"),
                    List.of(
                            "OUTBOX_DESTINATIONS=my-echo",
                            "OUTBOX_DESTINATION_MY_ECHO_TYPE=echo",
                            "OUTBOX_DESTINATION_MY_ECHO_TOPICS=echo",
                            "OUTBOX_DESTINATION_MY_ECHO_LABEL=Echoed",
                            "OUTBOX_DESTINATION_MY_ECHO_EXTRA_X_API_KEY=k"));
            server.deploy(Wars.withOutbox("own").addClass(EchoTransport.class))
                    .start()
                    .awaitLog("Echoed{");

            assertThat(server.log()).contains("Echoed{x-api-key=k} {\"text\":\"hello\"}");
        }
    }
}
