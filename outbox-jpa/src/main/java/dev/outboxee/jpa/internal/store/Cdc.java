package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.TopicPattern;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Knows which topics are left to change data capture, so that their rows are marked as they are inserted. It is a copy of
 * the routes, which each commit checks, so a node that started before a route was added misses nothing.
 */
final class Cdc {
    private volatile Map<TopicPattern, String> routes = Map.of();

    @Nullable
    String destination(List<String> topics) {
        for (Map.Entry<TopicPattern, String> route : routes.entrySet()) {
            if (topics.stream().anyMatch(route.getKey()::matches)) {
                return route.getValue();
            }
        }
        return null;
    }

    void load(Session session) throws SQLException {
        Map<TopicPattern, String> loaded = new HashMap<>();
        for (Map.Entry<TopicPattern, String> route :
                session.call("cdc-routes").list(row -> Map.entry(new TopicPattern(row.text(1)), row.text(2)))) {
            if (!session.call("mark").exists()) {
                throw new OutboxException("The destination " + route.getValue()
                        + " has the type cdc, which needs PostgreSQL; use the type kafka");
            }
            loaded.forEach((pattern, destination) -> {
                if (pattern.overlaps(route.getKey()) && !destination.equals(route.getValue())) {
                    throw new OutboxException("The cdc destinations " + destination + " and " + route.getValue()
                            + " both take " + pattern.text()
                            + ", and a row is published only once; give the topic to one of them");
                }
            });
            loaded.put(route.getKey(), route.getValue());
        }
        routes = loaded;
    }

    /** Marks the events that the commit routed to a destination which this node did not know of. */
    void reconcile(Session session, List<Fired> events, Map<UUID, String> routed) throws SQLException {
        if (events.stream().allMatch(event -> Objects.equals(event.cdc(), routed.get(event.id())))) {
            return;
        }
        load(session);
        for (Fired event : events) {
            String destination = routed.get(event.id());
            if (destination != null && !destination.equals(event.cdc())) {
                if (event.notBefore() != null || event.deduplication() != null) {
                    throw new OutboxException(
                            "An outbox event of the topic " + event.topic() + " " + JdbcStore.cdcRefusal(destination));
                }
                session.call("mark")
                        .with("event", event.id())
                        .with("destination", destination)
                        .change(1);
            }
        }
    }
}
