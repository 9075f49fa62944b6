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
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Routes a transaction's events and gives their deliveries positions, on the business transaction's connection. It reads
 * without locks and only inserts. A delayed delivery has no lane until it is due, which keeps it out of every claim.
 */
final class Append {
    private record Match(UUID event, @Nullable String destination, boolean cdc) {}

    private record Route(Fired event, @Nullable String destination, int version, UUID lane, int bytes) {}

    private Append() {}

    /** Returns the destinations that got a delivery. */
    static Set<String> deliveries(Session session, List<Fired> events, Cdc cdc) throws SQLException {
        Set<String> destinations = new HashSet<>();
        for (int from = 0; from < events.size(); from += Session.CHUNK) {
            List<Fired> chunk = events.subList(from, Math.min(events.size(), from + Session.CHUNK));
            Call append = session.call("append");
            Set<UUID> seen = new HashSet<>();
            Map<UUID, String> captured = new HashMap<>();
            for (Match match : append.exists() ? inOneStatement(append, chunk) : readThenInsert(session, chunk)) {
                seen.add(match.event());
                if (match.destination() != null && match.cdc()) {
                    captured.put(match.event(), match.destination());
                } else if (match.destination() != null) {
                    destinations.add(match.destination());
                }
            }
            if (seen.size() != chunk.size()) {
                throw new OutboxException(
                        "The outbox cannot see the " + chunk.get(0).topic() + " event that this"
                                + " transaction fired, so it was given connections from two database transactions; set"
                                + " outbox.datasource to the JTA data source of the application's persistence unit");
            }
            cdc.reconcile(session, chunk, captured);
        }
        return destinations;
    }

    private static List<Match> inOneStatement(Call append, List<Fired> events) throws SQLException {
        return append.with("events", Of.UUID, events, Fired::id)
                .with("tenants", Of.UUID, events, event -> Scope.of(event.tenant())
                        .from())
                .with("deduplications", Of.UUID, events, Fired::deduplication)
                .with("dues", Of.TIMESTAMPTZ, events, Fired::notBefore)
                .list(row -> new Match(row.uuid(1), row.textOrNull(2), row.flag(3)));
    }

    /** On MariaDB, INSERT ... SELECT would lock the routes and the table's counter on the business transaction's behalf. */
    private static List<Match> readThenInsert(Session session, List<Fired> events) throws SQLException {
        Map<UUID, Integer> order = new HashMap<>();
        Set<UUID> tenants = new HashSet<>(Set.of(Scope.EVERYONE.from()));
        for (Fired event : events) {
            order.put(event.id(), order.size());
            tenants.add(Scope.of(event.tenant()).from());
        }
        List<Route> routes = session.call("routes")
                .with("events", Of.UUID, events, Fired::id)
                .with("tenants", Of.UUID, tenants)
                .list(row -> new Route(
                        events.get(requireNonNull(order.get(row.uuid(1)))),
                        row.textOrNull(2),
                        row.integer(3),
                        row.uuid(4),
                        row.integer(5)));
        routes.sort(Comparator.comparing(
                route -> requireNonNull(order.get(route.event().id()))));
        session.call("add-delivery")
                .with(
                        "destination",
                        Of.VARCHAR,
                        routes,
                        route -> route.destination() == null
                                ? Unrouted.PREFIX + route.event().topic()
                                : route.destination())
                .with("event", Of.UUID, routes, route -> route.event().id())
                .with("topic", Of.VARCHAR, routes, route -> route.event().topic())
                .with("version", Of.INTEGER, routes, Route::version)
                .with(
                        "lane",
                        Of.UUID,
                        routes,
                        route -> route.event().notBefore() == null || route.destination() == null ? route.lane() : null)
                .with("bytes", Of.INTEGER, routes, Route::bytes)
                .with("deduplication", Of.UUID, routes, route -> route.event().deduplication())
                .with("due", Of.TIMESTAMPTZ, routes, route -> route.event().notBefore())
                .changeEach(routes.size());
        return routes.stream()
                .map(route -> new Match(route.event().id(), route.destination(), false))
                .toList();
    }
}
