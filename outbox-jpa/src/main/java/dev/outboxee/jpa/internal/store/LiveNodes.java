package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.spi.JsonText;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Service;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the dispatchers that reported lately deliver to. */
record LiveNodes(int count, Map<String, List<Service>> services) {
    /** Nodes report every ten seconds. */
    private static final Duration SILENCE = Duration.ofSeconds(45);

    static LiveNodes read(Session session, Instant now) throws SQLException {
        List<String> nodes =
                session.call("live-nodes").with("since", now.minus(SILENCE)).list(row -> row.text(1));
        return new LiveNodes(
                nodes.size(),
                nodes.stream()
                        .flatMap(node -> JsonText.parse("A node's report", node).asJsonArray().stream())
                        .map(service -> decode(service.asJsonObject()))
                        .collect(Collectors.groupingBy(Service::destination)));
    }

    static String encode(List<Service> services) {
        JsonArrayBuilder all = JsonText.JSON.createArrayBuilder();
        for (Service service : services) {
            all.add(JsonText.JSON
                    .createObjectBuilder()
                    .add("destination", service.destination())
                    .add("kind", service.kind())
                    .add("address", requireNonNullElse(service.address(), ""))
                    .add("versions", JsonText.JSON.createObjectBuilder(Map.copyOf(service.versions())))
                    .add("ordered", service.ordered())
                    .add("skipDeadLetters", service.skipDeadLetters())
                    .add("probing", service.probing()));
        }
        return all.build().toString();
    }

    /** A node names a registered destination only where it differs from its family. */
    List<Service> serving(String destination) {
        return services.getOrDefault(destination, services.getOrDefault(Registry.family(destination), List.of()));
    }

    private static Service decode(JsonObject service) {
        JsonObject versions = service.getJsonObject("versions");
        return new Service(
                service.getString("destination"),
                service.getString("kind"),
                service.getString("address").isEmpty() ? null : service.getString("address"),
                versions.keySet().stream().collect(Collectors.toMap(topic -> topic, versions::getInt)),
                service.getBoolean("ordered"),
                service.getBoolean("skipDeadLetters"),
                service.getBoolean("probing"));
    }
}
