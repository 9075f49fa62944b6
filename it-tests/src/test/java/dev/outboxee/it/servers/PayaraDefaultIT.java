package dev.outboxee.it.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** The WAR that was built outside the checkout, on Payara's own default data source, whose pool wraps every exception. */
class PayaraDefaultIT {
    @Test
    void itDeliversAnEvent() throws Exception {
        try (Payara server = new Payara()) {
            server.deploy(ShrinkWrap.createFromZipFile(WebArchive.class, new File(System.getProperty("consumer.war"))))
                    .start()
                    .awaitLog("Read the note hello");
            assertThat(server.log()).doesNotContain("cannot use its database");
        }
    }
}
