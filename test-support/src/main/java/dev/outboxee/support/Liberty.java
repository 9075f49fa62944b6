package dev.outboxee.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.jspecify.annotations.Nullable;

/** An Open Liberty server of its own, on the project's {@code server.xml} and a free loopback port. */
public final class Liberty implements AutoCloseable {
    public static final String SERVER = "outbox";

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path user;
    private final Path folder;
    private final int port;
    private @Nullable Process process;

    /** Lays the server out under {@code target}, with values for {@code server.xml}'s variables and for any setting. */
    public Liberty(Map<String, String> variables) throws IOException {
        port = freePort();
        user = Files.createTempDirectory(
                Files.createDirectories(Path.of("target", "servers").toAbsolutePath()), "");
        folder = user.resolve("servers").resolve(SERVER);
        Files.createDirectories(folder.resolve("dropins"));
        Files.copy(Checkout.path("server.xml"), folder.resolve("server.xml"));
        Properties bootstrap = new Properties();
        bootstrap.put("http.port", String.valueOf(port));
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

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** The user directory, which holds the server's folder. */
    public Path userDirectory() {
        return user;
    }

    /** The folder that holds {@code server.xml}. */
    public Path folder() {
        return folder;
    }

    public int port() {
        return port;
    }

    public Liberty jvmOptions(String... options) throws IOException {
        Files.write(
                folder.resolve("jvm.options"),
                List.of(options),
                java.nio.file.StandardOpenOption.CREATE,
                java.nio.file.StandardOpenOption.APPEND);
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

    public Liberty deploy(WebArchive war) {
        war.as(ZipExporter.class)
                .exportTo(folder.resolve("dropins").resolve(war.getName()).toFile(), true);
        return this;
    }

    public Liberty deploy(Path war) throws IOException {
        Files.copy(war, folder.resolve("dropins").resolve(war.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        return this;
    }

    /** Starts the server, and returns when it has started its applications or failed to. */
    public Liberty start() throws IOException, InterruptedException {
        launch();
        awaitLog("CWWKF0011I");
        return this;
    }

    /** Starts the server without waiting. The script replaces itself with the JVM, so the process is the server. */
    public void launch() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        installation().resolve("bin/server").toString(), "run", SERVER)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("console.log").toFile());
        builder.environment().put("WLP_USER_DIR", user.toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("WLP_LOGGING_CONSOLE_LOGLEVEL", "INFO");
        process = builder.start();
    }

    /** What the server has printed since it was last launched. */
    public String log() throws IOException {
        return new String(Files.readAllBytes(folder.resolve("console.log")), UTF_8);
    }

    public void awaitLog(String text) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (boolean alive = true; !log().contains(text); alive = isAlive()) {
            boolean refused = !text.startsWith("CWWK") && log().contains("CWWKZ0002E") && !log().contains("CWWKZ0001I");
            if (!alive || refused || System.nanoTime() > deadline) {
                throw new IllegalStateException("The server never logged " + text + ":\n" + log());
            }
            Thread.sleep(50);
        }
    }

    public String get(String path) throws IOException, InterruptedException {
        return send(request(path).build());
    }

    public String post(String path, String json) throws IOException, InterruptedException {
        return send(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build());
    }

    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    public long pid() {
        return requireNonNull(process).pid();
    }

    /** Sends a signal, such as STOP or CONT. */
    public void signal(String name) throws IOException, InterruptedException {
        if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid())
                        .start()
                        .waitFor()
                != 0) {
            throw new IllegalStateException("Could not send " + name + " to " + pid());
        }
    }

    /** Shuts the server down in the ordinary way. */
    public void stop() throws InterruptedException {
        requireNonNull(process).destroy();
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException("The server did not stop");
        }
    }

    /** Ends the server as {@code kill -9} does. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        kill();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofMinutes(15));
    }

    private String send(HttpRequest request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IOException(
                    request.uri().getPath() + " answered " + response.statusCode() + ": " + response.body());
        }
        return response.body();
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

    /** Sends any request, with headers as names and values in turn, and gives the answer whatever its status. */
    public HttpResponse<String> call(String method, String path, byte[] body, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = request(path).method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        return http.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** Calls the outbox's REST API as one of the example's users, with a GET if there is no body. */
    public HttpResponse<String> callAs(String user, String path, @Nullable String json)
            throws IOException, InterruptedException {
        return call(
                json == null ? "GET" : "POST",
                path,
                requireNonNullElse(json, "").getBytes(UTF_8),
                "Authorization",
                login(user),
                "Content-Type",
                "application/json");
    }

    public static String login(String user) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + user).getBytes(UTF_8));
    }
}
