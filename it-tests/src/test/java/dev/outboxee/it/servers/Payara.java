package dev.outboxee.it.servers;

import dev.outboxee.support.AppServer;
import dev.outboxee.support.Checkout;
import dev.outboxee.support.SharedDatabase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** Payara Micro on loopback, with no cluster, no call home and a PostgreSQL data source. */
final class Payara extends AppServer {
    private final List<String> command = new ArrayList<>();

    Payara() throws IOException {
        Path before = Files.writeString(
                home().resolve("before"),
                "set configs.config.server-config.network-config.network-listeners.network-listener.http-listener.address=127.0.0.1\n");
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                // Its built-in H2 databases would otherwise listen on every interface.
                "-Dh2.bindAddress=127.0.0.1",
                "-jar",
                Path.of("target", "payara-micro.jar").toAbsolutePath().toString(),
                "--noHazelcast",
                "--disablePhoneHome",
                "--port",
                String.valueOf(port()),
                "--rootDir",
                home().resolve("root").toString(),
                "--addLibs",
                Checkout.path("test-support/target/jdbc/postgresql.jar").toString(),
                "--prebootcommandfile",
                before.toString()));
    }

    Payara(SharedDatabase database, boolean xa) throws IOException {
        this();
        Path after = Files.writeString(home().resolve("after"), """
                create-jdbc-connection-pool --restype %s --datasourceclassname %s --property serverName=127.0.0.1:portNumber=%d:databaseName=postgres:user=outbox:password=unused shop
                create-jdbc-resource --connectionpoolid shop jdbc/shop
                """.formatted(
                        xa ? "javax.sql.XADataSource" : "javax.sql.DataSource",
                        xa ? "org.postgresql.xa.PGXADataSource" : "org.postgresql.ds.PGSimpleDataSource",
                        database.port()));
        command.addAll(List.of("--postbootcommandfile", after.toString()));
    }

    @Override
    public Payara deploy(Archive<?> application) {
        File file = home().resolve(application.getName()).toFile();
        application.as(ZipExporter.class).exportTo(file);
        command.addAll(List.of("--deploy", file.toString()));
        return this;
    }

    @Override
    public Payara start() throws IOException, InterruptedException {
        launch(new ProcessBuilder(command));
        awaitLog("ready in");
        return this;
    }

    @Override
    protected boolean refusedAll(String log) {
        return log.contains("Exception while loading the app");
    }
}
