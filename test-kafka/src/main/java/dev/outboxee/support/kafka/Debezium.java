package dev.outboxee.support.kafka;

import dev.outboxee.support.Checkout;
import dev.outboxee.support.Liberty;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Kafka Connect, running the connector exactly as the outbox ships it. */
public final class Debezium implements AutoCloseable {
    private final Path folder = Jvm.folder("connect");
    private @Nullable Process process;

    /** Runs the shipped SQL, so that the slot begins to keep events, and starts nothing. */
    public Debezium(SharedDatabase database, KafkaBroker broker) throws IOException {
        Path shipped = Checkout.path("outbox-jpa/src/main/resources/META-INF/outbox/debezium");
        for (String statement :
                Files.readString(shipped.resolve("publication.sql")).strip().split(";\\s*", 0)) {
            Queries.execute(database.dataSource(), statement);
        }
        Files.write(
                folder.resolve("connector.properties"),
                List.of(
                        Files.readString(shipped.resolve("connector.properties")),
                        "database.hostname=127.0.0.1",
                        "database.port=" + database.port(),
                        "database.user=outbox",
                        "database.password=",
                        "database.dbname=postgres"));
        Files.write(
                folder.resolve("worker.properties"),
                List.of(
                        "bootstrap.servers=" + broker.address(),
                        "listeners=http://127.0.0.1:" + Liberty.freePort(),
                        "rest.advertised.host.name=127.0.0.1",
                        "plugin.discovery=service_load",
                        "key.converter=org.apache.kafka.connect.json.JsonConverter",
                        "value.converter=org.apache.kafka.connect.json.JsonConverter",
                        "offset.storage.file.filename=" + folder.resolve("offsets")));
    }

    public void start() throws IOException {
        process = Jvm.start(
                folder.resolve("log"),
                "org.apache.kafka.connect.cli.ConnectStandalone",
                folder.resolve("worker.properties").toString(),
                folder.resolve("connector.properties").toString());
    }

    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        kill();
    }
}
