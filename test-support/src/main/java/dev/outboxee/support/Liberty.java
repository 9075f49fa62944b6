package dev.outboxee.support;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** An Open Liberty server of its own, on the project's {@code server.xml} and a free loopback port. */
public final class Liberty extends AppServer {
    public static final String SERVER = "outbox";

    private String javaHome = System.getProperty("java.home");

    private final Path user;
    private final Path folder;
    /** Lays the server out under {@code target}, with values for {@code server.xml}'s variables and for any setting. */
    public Liberty(Map<String, String> variables) throws IOException {
        user = home();
        folder = user.resolve("servers").resolve(SERVER);
        Files.createDirectories(folder.resolve("dropins"));
        Files.copy(Checkout.path("server.xml"), folder.resolve("server.xml"));
        Properties bootstrap = new Properties();
        bootstrap.put("http.port", String.valueOf(port()));
        bootstrap.put("db.drivers", Checkout.path("test-support/target/jdbc").toString());
        bootstrap.putAll(variables);
        try (Writer out = Files.newBufferedWriter(folder.resolve("bootstrap.properties"))) {
            bootstrap.store(out, null);
        }
        jvmOptions("-Xmx512m");
    }

    public static Path installation() {
        return Checkout.path("test-support/target/wlp");
    }

    /** The user directory, which holds the server's folder. */
    public Path userDirectory() {
        return user;
    }

    /** The folder that holds {@code server.xml}. */
    public Path folder() {
        return folder;
    }

    public Liberty jvmOptions(String... options) throws IOException {
        Files.write(
                folder.resolve("jvm.options"), List.of(options), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        return this;
    }

    /** Adds Liberty's own message broker, with no port, and the queue {@code jms/orders}. */
    public Liberty withMessaging() throws IOException {
        return configure("""
        <featureManager>
          <feature>messaging-3.1</feature><feature>messagingServer-3.0</feature><feature>messagingClient-3.0</feature>
        </featureManager>
        <wasJmsEndpoint id="InboundJmsEndpoint" enabled="false" host="127.0.0.1" wasJmsPort="-1" wasJmsSSLPort="-1"/>
        <messagingEngine><queue id="orders" maxMessageDepth="10000000"/></messagingEngine>
        <jmsQueue jndiName="jms/orders"><properties.wasJms queueName="orders"/></jmsQueue>
        """);
    }

    /** Adds elements to the configuration. */
    public Liberty configure(String xml) throws IOException {
        Path overrides = Files.createDirectories(folder.resolve("configDropins/overrides"));
        Files.writeString(Files.createTempFile(overrides, "", ".xml"), "<server>" + xml + "</server>");
        return this;
    }

    @Override
    public Liberty deploy(Archive<?> war) {
        war.as(ZipExporter.class)
                .exportTo(folder.resolve("dropins").resolve(war.getName()).toFile(), true);
        return this;
    }

    public Liberty deploy(Path war) throws IOException {
        Files.copy(war, folder.resolve("dropins").resolve(war.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        return this;
    }

    @Override
    public Liberty start() throws IOException, InterruptedException {
        launch();
        awaitLog("CWWKF0011I");
        return this;
    }

    /** Starts the server without waiting. The script replaces itself with the JVM, so the process is the server. */
    public void launch() throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(installation().resolve("bin/server").toString(), "run", SERVER);
        builder.environment().put("WLP_USER_DIR", user.toString());
        builder.environment().put("JAVA_HOME", javaHome);
        builder.environment().put("WLP_LOGGING_CONSOLE_LOGLEVEL", "INFO");
        launch(builder);
    }

    /** Adds what the example runs with: metrics, health, and the users {@code operator} and {@code viewer}. */
    public Liberty withOperations() throws IOException {
        Files.copy(
                Checkout.path("example/src/main/liberty/config/configDropins/defaults/operations.xml"),
                Files.createDirectories(folder.resolve("configDropins/defaults"))
                        .resolve("operations.xml"));
        return this;
    }

    /** Adds OpenTelemetry, which prints its spans and metrics or drops them. Its default would send them to a collector. */
    public Liberty withTelemetry(boolean print) throws IOException {
        String exporter = print ? "console" : "none";
        return jvmOptions(
                        "-Dotel.sdk.disabled=false",
                        "-Dotel.traces.exporter=" + exporter,
                        "-Dotel.metrics.exporter=" + exporter,
                        "-Dotel.logs.exporter=none",
                        "-Dotel.metric.export.interval=1000",
                        "-Dotel.bsp.schedule.delay=100")
                .configure("<featureManager><feature>mpTelemetry-2.1</feature></featureManager>");
    }

    public Liberty onJava(String home) {
        javaHome = home;
        return this;
    }

    /** Makes the data source an XA one. It must be on PostgreSQL. */
    public Liberty withXa() throws IOException {
        Path file = folder.resolve("server.xml");
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("javax.sql.DataSource", "javax.sql.XADataSource")
                        .replace("${db.class}", "org.postgresql.xa.PGXADataSource"));
        return this;
    }

    @Override
    protected boolean refusedAll(String log) {
        return log.contains("CWWKZ0002E") && !log.contains("CWWKZ0001I") && log.contains("CWWKF0011I");
    }
}
