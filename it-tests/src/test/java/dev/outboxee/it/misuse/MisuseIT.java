package dev.outboxee.it.misuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.support.Checkout;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each application here fails to deploy, and the server's log gives the remedy. */
class MisuseIT {
    private static String log;

    @BeforeAll
    static void deployThemAll() throws Exception {
        try (TestDatabase database = new TestDatabase(Vendor.current());
                Liberty server = new Liberty(database.serverVariables())) {

            server.deploy(Wars.withOutbox("handlers").addClass(Misuse.class))
                    .deploy(Wars.withOutbox("missing", "outbox.datasource=jdbc/nowhere"))
                    .deploy(Wars.withUnits(Wars.withOutbox("ambiguous"), "jdbc/shop", "java:comp/DefaultDataSource"))
                    .deploy(Wars.withOutbox("setting", "outbox.retry.initial-delay=2h"))
                    .deploy(configured("module", "type=jms", "topics=a"))
                    .deploy(configured("topics", "type=kafka"))
                    .deploy(Wars.withTransport(
                            configured(
                                    "secret", "type=webhook", "topics=a", "url=https://hooks.test/", "secret=hunter2!"),
                            "webhook"))
                    .deploy(Wars.withTransport(
                            configured("acks", "type=kafka", "topics=a", "producer.acks=1"), "kafka"))
                    .deploy(Wars.withTransport(
                            configured(
                                    "typo",
                                    "type=kafka",
                                    "topics=a",
                                    "producer.bootstrap.servers=127.0.0.1:1",
                                    "topci=b"),
                            "kafka"))
                    .deploy(Wars.withTransport(
                            Wars.withOutbox("networks", "outbox.webhook.allowed-networks=localhost"), "webhook"))
                    .deploy(Wars.withOutbox("inbox", "outbox.inbox.retention=1d"))
                    .deploy(Wars.withOutbox("mode", "outbox.topic.a.mode=dark"))
                    .deploy(ShrinkWrap.create(EnterpriseArchive.class, "layout.ear")
                            .addAsLibraries(
                                    Checkout.jar("outbox-api"),
                                    Checkout.jar("outbox-jpa"),
                                    Checkout.jar("outbox-ejb-timer"))
                            .addAsModule(ShrinkWrap.create(WebArchive.class, "web.war")
                                    .addClass(dev.outboxee.it.node.Script.class)))
                    .deploy(Wars.withOutbox("validate", "outbox.schema=validate"));
            log = server.start().log();
        }
    }

    private static WebArchive configured(String name, String... settings) {
        return Wars.withOutbox(
                name,
                Stream.concat(
                                Stream.of("outbox.destinations=" + name),
                                Arrays.stream(settings).map(setting -> "outbox.destination." + name + "." + setting))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            handlers   | for the topic misuse; give them different names, or remove one
            handlers   | Signatures.notAnEvent has the wrong parameters; give it one event
            handlers   | Signatures.future returns Future; finish the work before returning
            handlers   | Signatures.shared is private or static
            handlers   | Misuse$BadTopic ("not a topic") is not a valid name
            handlers   | Misuse$Unreadable, which JSON-B cannot read back whole; make it a record
            missing    | cannot find the data source jdbc/nowhere; define it in the server, or set outbox.datasource
            ambiguous  | persistence units use java:comp/DefaultDataSource and jdbc/shop; set outbox.datasource
            setting    | outbox.retry.initial-delay (2h) exceeds outbox.retry.max-delay (1h)
            module     | (jms) needs the dependency dev.outboxee:outbox-jms
            topics     | outbox.destination.topics.topics is missing
            secret     | outbox.destination.secret.secret is not valid. A webhook secret is not Base64
            acks       | outbox.destination.acks.producer.acks would break
            typo       | outbox.destination.typo.topci is not a setting of this kind of destination; the nearest is topic
            networks   | has localhost, which is no network
            inbox      | outbox.inbox.retention (1d) does not outlast the retries
            mode       | outbox.topic.a.mode is not a mode
            layout     | dispatcher would never start
            validate   | V1__outbox.sql from the outbox-jpa jar, or set outbox.schema=migrate
            """)
    void theDeploymentFailsWithTheRemedy(String application, String remedy) {
        assertThat(log).contains(remedy).doesNotContain("Application " + application + " started", "hunter2");
    }

    @Test
    void aServerWithNoFaultToleranceIsRefused() throws Exception {
        try (TestDatabase database = new TestDatabase(Vendor.current());
                Liberty server = new Liberty(database.serverVariables())) {
            Path configuration = server.folder().resolve("server.xml");
            Files.writeString(
                    configuration,
                    Files.readString(configuration).replace("<feature>mpFaultTolerance-4.0</feature>", ""));

            assertThat(server.deploy(Wars.withOutbox("bare")).start().log())
                    .contains("add the feature mpFaultTolerance-4.0")
                    .doesNotContain("Application bare started");
        }
    }
}
