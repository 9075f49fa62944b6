package dev.outboxee.it;

import dev.outboxee.support.Liberty;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.Vendor;
import dev.outboxee.support.Wars;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Lays out the server that Arquillian manages, on a database of its own, before any test runs. */
public class ArquillianServer implements LauncherSessionListener {
    private TestDatabase database;

    /** A WAR for tests that run inside the server. Each has its own tables, named after it. */
    public static WebArchive war(String name, Class<?> test, String... settings) {
        String[] all = Stream.concat(Stream.of("outbox.table-prefix=" + name + "_"), Arrays.stream(settings))
                .toArray(String[]::new);
        WebArchive war = Wars.withUnits(Wars.withOutbox(name, all), "jdbc/shop").addPackage(test.getPackage());
        return Wars.withLibraries(war, List.of("assertj-core-", "awaitility-", "hamcrest-"));
    }

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        org.awaitility.Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        database = new TestDatabase(Vendor.current());
        try {
            // The platform's default data source is a decoy, to show that the outbox follows the persistence unit.
            Liberty server = new Liberty(database.serverVariables()).configure("""
                    <dataSource id="shop" jndiName="jdbc/shop" type="javax.sql.DataSource">
                      <jdbcDriver libraryRef="drivers" javax.sql.DataSource="${db.class}"/>
                      <properties URL="${db.url}" user="${db.user}" password=""/>
                    </dataSource>
                    <dataSource id="DefaultDataSource" jndiName="jdbc/other"/>
                    """);

            File agent = server.folder().resolve("loopback-rmi.jar").toFile();
            ShrinkWrap.create(JavaArchive.class)
                    .addClass(LoopbackRmi.class)
                    .setManifest(new StringAsset("Premain-Class: " + LoopbackRmi.class.getName() + "\n"))
                    .as(ZipExporter.class)
                    .exportTo(agent);
            server.jvmOptions("-javaagent:" + agent);
            Path configuration = server.folder().resolve("server.xml");
            Files.writeString(
                    configuration,
                    Files.readString(configuration)
                            .replace("</featureManager>", "<feature>localConnector-1.0</feature></featureManager>")
                            .replace("${db.class}", "org.h2.jdbcx.JdbcDataSource")
                            .replace("${db.url}", "jdbc:h2:mem:decoy;DB_CLOSE_DELAY=-1"));
            System.setProperty("liberty.home", Liberty.installation().toString());
            System.setProperty("liberty.user", server.userDirectory().toString());
            System.setProperty("liberty.port", String.valueOf(server.port()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        database.close();
    }
}
