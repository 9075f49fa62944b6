package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Call.Of;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Routes a transaction's events and gives their deliveries positions, on the business transaction's connection. It reads
 * without locks and only inserts. A delayed delivery has no lane until it is due, which keeps it out of every claim.
 */
final class Append {

    private record Route(Fired event, String destination, int version, UUID lane, int bytes) {}

    private Append() {}

    static void deliveries(Session session, List<Fired> events) throws SQLException {
        for (int from = 0; from < events.size(); from += Session.CHUNK) {
            List<Fired> chunk = events.subList(from, Math.min(events.size(), from + Session.CHUNK));
            Call append = session.call("append");
            List<UUID> seen = append.exists() ? inOneStatement(append, chunk) : readThenInsert(session, chunk);
            if (new HashSet<>(seen).size() != chunk.size()) {
                throw new OutboxException(
                        "The outbox cannot see the " + chunk.get(0).topic() + " event that this"
                                + " transaction fired, so it was given connections from two database transactions; set"
                                + " outbox.datasource to the JTA data source of the application's persistence unit");
            }
        }
    }

    private static List<UUID> inOneStatement(Call append, List<Fired> events) throws SQLException {
        return append.with("events", Of.UUID, events, Fired::id)
                .with("deduplications", Of.UUID, events, Fired::deduplication)
                .with("dues", Of.TIMESTAMPTZ, events, Fired::notBefore)
                .list(row -> row.uuid(1));
    }

    /** On MariaDB, INSERT ... SELECT would lock the routes and the table's counter on the business transaction's behalf. */
    private static List<UUID> readThenInsert(Session session, List<Fired> events) throws SQLException {
        Map<UUID, Integer> order = new HashMap<>();
        events.forEach(event -> order.put(event.id(), order.size()));
        List<Route> routes = session.call("routes")
                .with("events", Of.UUID, events, Fired::id)
                .list(row -> new Route(
                        events.get(requireNonNull(order.get(row.uuid(1)))),
                        row.text(2),
                        row.integer(3),
                        row.uuid(4),
                        row.integer(5)));
        routes.sort(Comparator.comparing(
                route -> requireNonNull(order.get(route.event().id()))));
        session.call("add-delivery")
                .with("destination", Of.VARCHAR, routes, Route::destination)
                .with("event", Of.UUID, routes, route -> route.event().id())
                .with("topic", Of.VARCHAR, routes, route -> route.event().topic())
                .with("version", Of.INTEGER, routes, Route::version)
                .with("lane", Of.UUID, routes, route -> route.event().notBefore() == null ? route.lane() : null)
                .with("bytes", Of.INTEGER, routes, Route::bytes)
                .with("deduplication", Of.UUID, routes, route -> route.event().deduplication())
                .with("due", Of.TIMESTAMPTZ, routes, route -> route.event().notBefore())
                .changeEach(routes.size());
        return routes.stream().map(route -> route.event().id()).toList();
    }
}
