package dev.outboxee.it.servers;

import dev.outboxee.support.AppServer;
import dev.outboxee.support.Checkout;
import dev.outboxee.support.SharedDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** WildFly's {@code standalone.xml}, which binds to loopback, with Fault Tolerance and a PostgreSQL data source added. */
final class WildFly extends AppServer {
    static final String DATA_SOURCE = "java:jboss/datasources/shop";

    private final Path installation = Path.of("target", "wildfly-39.0.1.Final").toAbsolutePath();
    private final Path deployments = Files.createDirectories(home().resolve("deployments"));

    WildFly(SharedDatabase database, boolean xa) throws IOException {
        Path configuration = Files.createDirectories(home().resolve("configuration"));
        try (Stream<Path> files = Files.list(installation.resolve("standalone/configuration"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, configuration.resolve(file.getFileName()));
            }
        }
        String address = xa
                ? "<xa-datasource-property name=\"URL\">%s</xa-datasource-property><xa-datasource-class>org.postgresql.xa.PGXADataSource</xa-datasource-class>"
                : "<connection-url>%s</connection-url>";
        String source =
                "<%1$s jndi-name=\"%2$s\" pool-name=\"shop\">%3$s<driver>postgresql.jar</driver><security user-name=\"outbox\" password=\"unused\"/></%1$s>"
                        .formatted(xa ? "xa-datasource" : "datasource", DATA_SOURCE, address.formatted(database.url()));
        Path file = configuration.resolve("standalone.xml");
        Files.writeString(
                file,
                Files.readString(file)
                        .replace(
                                "</extensions>",
                                "<extension module=\"org.wildfly.extension.microprofile.fault-tolerance-smallrye\"/></extensions>")
                        .replace(
                                "</profile>",
                                "<subsystem xmlns=\"urn:wildfly:microprofile-fault-tolerance-smallrye:1.0\"/></profile>")
                        .replace("<drivers>", source + "<drivers>"));
        Files.copy(Checkout.path("test-support/target/jdbc/postgresql.jar"), deployments.resolve("postgresql.jar"));
    }

    @Override
    public WildFly deploy(Archive<?> application) {
        application
                .as(ZipExporter.class)
                .exportTo(deployments.resolve(application.getName()).toFile());
        return this;
    }

    @Override
    public WildFly start() throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                "sh",
                installation.resolve("bin/standalone.sh").toString(),
                "-Djboss.server.base.dir=" + home(),
                "-Djboss.bind.address=127.0.0.1",
                "-Djboss.bind.address.management=127.0.0.1",
                "-Djboss.http.port=" + port(),
                "-Djboss.https.port=" + freePort(),
                "-Djboss.management.http.port=" + freePort());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        launch(builder);
        awaitLog("WFLYSRV0025");
        return this;
    }

    @Override
    protected boolean refusedAll(String log) {
        return log.contains("WFLYSRV0026");
    }
}
