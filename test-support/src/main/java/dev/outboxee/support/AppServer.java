package dev.outboxee.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import org.jboss.shrinkwrap.api.Archive;
import org.jspecify.annotations.Nullable;

/** An application server in a process of its own, with a folder under {@code target} and a free loopback port. */
public abstract class AppServer implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path home;
    private final int port;
    private @Nullable Process process;

    protected AppServer() throws IOException {
        port = freePort();
        home = Files.createTempDirectory(
                Files.createDirectories(Path.of("target", "servers").toAbsolutePath()), "");
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public abstract AppServer deploy(Archive<?> application) throws IOException;

    /** Starts the server, and returns when it has started its applications or failed to. */
    public abstract AppServer start() throws IOException, InterruptedException;

    /** Whether the log says that no application runs, so that waiting is useless. */
    protected abstract boolean refusedAll(String log);

    public final int port() {
        return port;
    }

    protected final Path home() {
        return home;
    }

    protected final void launch(ProcessBuilder builder) throws IOException {
        process = builder.redirectErrorStream(true)
                .redirectOutput(home.resolve("console.log").toFile())
                .start();
    }

    /** What the server has printed since it was last launched. */
    public String log() throws IOException {
        return new String(Files.readAllBytes(home.resolve("console.log")), UTF_8);
    }

    public void awaitLog(String text) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (boolean alive = true; !log().contains(text); alive = isAlive()) {
            boolean refused = refusedAll(log()) && !log().contains(text);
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
            process.descendants().forEach(ProcessHandle::destroyForcibly);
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

    /** Asks the server's JVM for a report. */
    public String jcmd(String command) throws IOException {
        return new String(
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "jcmd")
                                        .toString(),
                                String.valueOf(pid()),
                                command)
                        .redirectErrorStream(true)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }
}
