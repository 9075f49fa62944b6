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

/** A server that runs the measured application. */
final class Node implements AutoCloseable {
    private static final Jsonb JSON = JsonbBuilder.create();

    private final Liberty server;

    Node(SharedDatabase database, Options options, String... settings) throws IOException, InterruptedException {
        Queries.execute(
                database.dataSource(),
                "CREATE TABLE IF NOT EXISTS bench_order (id BIGINT PRIMARY KEY, note VARCHAR(100))");
        server = new Liberty(database.serverVariables())
                .jvmOptions(options.jvm())
                .deploy(Wars.withOutbox("bench", settings).addPackage(Load.class.getPackage()))
                .start();
    }

    void load(Load load) throws IOException, InterruptedException {
        server.post("/bench/load", JSON.toJson(load));
    }

    /** Waits for the last load's events. A figure from a run that went wrong would mean nothing, so that throws. */
    Arrivals.Summary await() throws IOException, InterruptedException {
        Arrivals.Summary summary = JSON.fromJson(server.get("/bench/arrivals"), Arrivals.Summary.class);
        if (summary.lost() + summary.duplicated() + summary.reordered() > 0) {
            throw new IllegalStateException("The run went wrong: " + summary);
        }
        return summary;
    }

    void kill() {
        server.kill();
    }

    @Override
    public void close() {
        server.close();
    }
}
