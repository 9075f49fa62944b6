package dev.outboxee.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** A WAR that was built outside the checkout, with one dependency, an unnamed persistence context and no setting. */
class ConsumerIT {
    private final Path war = Path.of(System.getProperty("consumer.war"));

    @Test
    void itDeliversAnEvent() throws Exception {
        try (TestDatabase database = new TestDatabase(Vendor.current());
                Liberty server = new Liberty(database.serverVariables())) {
            server.deploy(war).start().awaitLog("Read the note hello");

            assertThat(server.log()).doesNotContain("[ERROR");
        }
    }

    @Test
    void theOutboxBringsNoThirdPartyJar() throws IOException {
        try (ZipFile archive = new ZipFile(war.toFile())) {
            assertThat(archive.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".jar")))
                    .hasSize(3)
                    .allMatch(name -> name.startsWith("WEB-INF/lib/outbox-"));
        }
    }
}
