package dev.outboxee.bench;

import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Load;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Wars;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.io.IOException;
import java.net.http.HttpResponse;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.jspecify.annotations.Nullable;

/** A server that runs the measured application, with metrics on. */
final class Node implements AutoCloseable {
    static final Jsonb JSON = JsonbBuilder.create();

    /** Changes the server before it starts. */
    interface Setup {
        void apply(Liberty server) throws IOException;
    }

    private final Liberty server;

    Node(SharedDatabase database, Options options, String... settings) throws IOException, InterruptedException {
        this(database, options, server -> {}, war(settings));
    }

    Node(SharedDatabase database, Options options, Setup setup, WebArchive war)
            throws IOException, InterruptedException {
        Queries.execute(
                database.dataSource(),
                "CREATE TABLE IF NOT EXISTS bench_order (id BIGINT PRIMARY KEY, note VARCHAR(100))");
        server = new Liberty(database.serverVariables())
                .withOperations()
                .jvmOptions(options.jvm())
                .deploy(war);
        setup.apply(server);
        server.start();
    }

    static WebArchive war(String... settings) {
        return Wars.withOutbox("bench", settings).addPackage(Load.class.getPackage());
    }

    void post(String path) throws IOException, InterruptedException {
        server.post(path, "");
    }

    String admin(String path, @Nullable String json) throws IOException, InterruptedException {
        HttpResponse<String> answer = server.callAs("operator", path, json);
        if (answer.statusCode() != 200) {
            throw new IOException(path + " answered " + answer.statusCode() + ": " + answer.body());
        }
        return answer.body();
    }

    void load(Load load) throws IOException, InterruptedException {
        server.post("/bench/load", JSON.toJson(load));
    }

    /** Waits for the last load's events. */
    Arrivals.Summary await() throws IOException, InterruptedException {
        return get("arrivals", Arrivals.Summary.class).flawless();
    }

    <T> T get(String resource, Class<T> type) throws IOException, InterruptedException {
        return JSON.fromJson(server.get("/bench/" + resource), type);
    }

    /** The megabytes of heap that survive a full collection. */
    double heap() throws IOException {
        String histogram = server.jcmd("GC.class_histogram").strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1e6;
    }

    void kill() {
        server.kill();
    }

    @Override
    public void close() {
        server.close();
    }
}
