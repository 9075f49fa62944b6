package dev.outboxee.support;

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
}
