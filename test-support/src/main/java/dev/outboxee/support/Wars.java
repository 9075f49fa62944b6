package dev.outboxee.support;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds applications as a user's build would: the outbox's real jars in {@code WEB-INF/lib}. */
public final class Wars {

    private Wars() {}

    /** A WAR with the outbox, {@link Queries}, and settings given as {@code key=value}. */
    public static WebArchive withOutbox(String name, String... settings) {
        return ShrinkWrap.create(WebArchive.class, name + ".war")
                .addAsLibraries(
                        Checkout.jar("outbox-api"), Checkout.jar("outbox-jpa"), Checkout.jar("outbox-ejb-timer"))
                .addClass(Queries.class)
                .addAsResource(new StringAsset(String.join("\n", settings)), "META-INF/microprofile-config.properties");
    }

    /** Adds a transport's module with the libraries that it depends on. */
    public static WebArchive withTransport(WebArchive war, String type) {
        List<String> libraries =
                switch (type) {
                    case "webhook" -> List.of("httpclient5-", "httpcore5-", "ipaddress-", "slf4j-api-", "slf4j-nop-");
                    case "kafka" -> List.of("kafka-clients-", "slf4j-api-", "slf4j-nop-");
                    default -> List.of();
                };
        return withLibraries(war.addAsLibrary(Checkout.jar("outbox-" + type)), libraries);
    }

    /** Adds the jars on this class path whose names begin in those ways. */
    public static WebArchive withLibraries(WebArchive war, List<String> names) {
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(File::new)
                .filter(jar -> names.stream().anyMatch(jar.getName()::startsWith))
                .forEach(war::addAsLibrary);
        return war;
    }

    /** Adds a persistence unit, whose tables are created at start-up, on each data source. */
    public static WebArchive withUnits(WebArchive war, String... dataSources) {
        String units = IntStream.range(0, dataSources.length)
                .mapToObj(i -> """
                        <persistence-unit name="unit%d">
                          <jta-data-source>%s</jta-data-source>
                          <shared-cache-mode>NONE</shared-cache-mode>
                          <properties>
                            <property name="jakarta.persistence.schema-generation.database.action" value="create"/>
                          </properties>
                        </persistence-unit>
                        """.formatted(i, dataSources[i]))
                .collect(Collectors.joining());
        return war.addAsResource(
                new StringAsset("<persistence xmlns=\"https://jakarta.ee/xml/ns/persistence\" version=\"3.0\">" + units
                        + "</persistence>"),
                "META-INF/persistence.xml");
    }

    /** Adds the REST API and the console. */
    public static WebArchive withAdmin(WebArchive war) {
        return war.addAsLibrary(Checkout.jar("outbox-admin"));
    }
}
