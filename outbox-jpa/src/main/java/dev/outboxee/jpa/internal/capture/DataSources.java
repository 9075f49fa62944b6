package dev.outboxee.jpa.internal.capture;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Finds the data source that the application itself writes to, since only that one commits with its writes. */
final class DataSources {
    private static final String PLATFORM_DEFAULT = "java:comp/DefaultDataSource";

    private DataSources() {}

    static String name(Settings settings, Set<ClassLoader> application) {
        return settings.text("datasource").orElseGet(() -> ofUnits(application));
    }

    @SuppressWarnings("BanJNDI") // The name comes from the deployment, never from an event or a request.
    static DataSource lookUp(String name) {
        String remedy =
                "; define it in the server, or set outbox.datasource to the JNDI name of the application's JTA data source";
        try {
            if (InitialContext.<Object>doLookup(forPersistence(name)) instanceof DataSource source) {
                return source;
            }
            throw new OutboxException("The outbox needs a data source, and " + name + " is something else" + remedy);
        } catch (NamingException e) {
            throw new OutboxException("The outbox cannot find the data source " + name + remedy, e);
        }
    }

    /**
     * Payara and GlassFish enlist a caller's open connections in each transaction that it begins, so an inner one would commit the
     * outer one's writes. The twin that their own JPA uses follows the transaction alone.
     */
    private static String forPersistence(String name) {
        return System.getProperty("com.sun.aas.instanceRoot") == null
                ? name
                : (name.equals(PLATFORM_DEFAULT) ? "jdbc/__default" : name) + "__pm";
    }

    private static String ofUnits(Set<ClassLoader> application) {
        List<Element> units = units(application);
        Set<String> names = units.stream()
                .filter(unit -> !unit.getAttribute("transaction-type").strip().equals("RESOURCE_LOCAL"))
                .map(DataSources::ofUnit)
                .collect(Collectors.toCollection(TreeSet::new));
        if (units.isEmpty()) {
            return PLATFORM_DEFAULT;
        }
        if (names.size() == 1) {
            return names.iterator().next();
        }
        String found = names.isEmpty() ? "are all RESOURCE_LOCAL" : "use " + String.join(" and ", names);
        throw new OutboxException(
                "The outbox cannot choose a data source, because the application's persistence units " + found
                        + "; set outbox.datasource to the JNDI name of the JTA data source that events must commit with");
    }

    private static String ofUnit(Element unit) {
        Stream<String> property = children(unit, "property")
                .filter(element -> element.getAttribute("name").equals("jakarta.persistence.jtaDataSource"))
                .map(element -> element.getAttribute("value"));
        return Stream.concat(property, children(unit, "jta-data-source").map(Element::getTextContent))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(PLATFORM_DEFAULT);
    }

    private static List<Element> units(Set<ClassLoader> application) {
        List<Element> units = new ArrayList<>();
        try {
            DocumentBuilderFactory xml = DocumentBuilderFactory.newDefaultNSInstance();
            xml.setFeature(javax.xml.XMLConstants.FEATURE_SECURE_PROCESSING, true);
            List<URL> files = new ArrayList<>();
            for (ClassLoader module : application) {
                files.addAll(Collections.list(module.getResources("META-INF/persistence.xml")));
            }
            for (URL file : files) {
                try (InputStream in = file.openStream()) {
                    children(xml.newDocumentBuilder().parse(in).getDocumentElement(), "persistence-unit")
                            .forEach(units::add);
                }
            }
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new OutboxException(
                    "The outbox cannot read the application's persistence.xml to find its data source; set outbox.datasource",
                    e);
        }
        return units;
    }

    private static Stream<Element> children(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }
}
