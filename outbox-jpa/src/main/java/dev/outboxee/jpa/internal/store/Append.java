package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.TopicPattern;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Routes a transaction's events and gives their deliveries positions, on the business transaction's connection. It reads
 * without locks and only inserts. A delayed delivery has no lane until it is due, which keeps it out of every claim.
 */
final class Append {
    private record Match(UUID event, @Nullable String destination, boolean cdc) {}

    private record Route(Fired event, @Nullable String destination, int version, UUID lane, int bytes, String topic) {}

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
                .with("topics", Of.VARCHAR, events, event -> String.join(" ", event.topics()))
                .with("shadows", Of.BOOLEAN, events, Fired::shadow)
                .list(row -> new Match(row.uuid(1), row.textOrNull(2), row.flag(3)));
    }

    /** On MariaDB, INSERT ... SELECT would lock the routes and the table's counter on the business transaction's behalf. */
    private static List<Match> readThenInsert(Session session, List<Fired> events) throws SQLException {
        Set<UUID> tenants = new HashSet<>(Set.of(Scope.EVERYONE.from()));
        events.forEach(event -> tenants.add(Scope.of(event.tenant()).from()));
        Map<UUID, Fired> byId = events.stream().collect(Collectors.toMap(Fired::id, event -> event));
        Map<Fired, List<Route>> candidates = session
                .call("routes")
                .with("events", Of.UUID, events, Fired::id)
                .with("tenants", Of.UUID, tenants)
                .with(
                        "renamed",
                        events.stream().anyMatch(event -> event.topics().size() > 1))
                .list(row -> new Route(
                        requireNonNull(byId.get(row.uuid(1))),
                        row.textOrNull(2),
                        row.integer(3),
                        row.uuid(4),
                        row.integer(5),
                        requireNonNullElse(row.textOrNull(6), "")))
                .stream()
                .collect(Collectors.groupingBy(Route::event));
        List<Route> chosen = events.stream()
                .filter(candidates::containsKey)
                .flatMap(event -> choose(requireNonNull(candidates.get(event))).stream())
                .toList();
        List<Route> routes = chosen.stream()
                .filter(route -> route.destination() != null || !route.event().shadow())
                .toList();
        session.call("add-delivery")
                .with(
                        "destination",
                        Of.VARCHAR,
                        routes,
                        route -> route.destination() == null
                                ? Unrouted.PREFIX + route.event().topic()
                                : route.destination())
                .with("event", Of.UUID, routes, route -> route.event().id())
                .with("topic", Of.VARCHAR, routes, Route::topic)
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
        return chosen.stream()
                .map(route -> new Match(route.event().id(), route.destination(), false))
                .toList();
    }

    /** From an event's routes, whose topics are patterns, one for each destination under the newest name that it takes. */
    private static Collection<Route> choose(List<Route> candidates) {
        Route any = candidates.get(0);
        Map<String, Route> chosen = new HashMap<>();
        for (String topic : any.event().topics()) {
            for (Route route : candidates) {
                if (route.destination() != null && new TopicPattern(route.topic()).matches(topic)) {
                    chosen.putIfAbsent(
                            route.destination(),
                            new Route(any.event(), route.destination(), any.version(), any.lane(), any.bytes(), topic));
                }
            }
        }
        return chosen.isEmpty()
                ? List.of(new Route(
                        any.event(),
                        null,
                        any.version(),
                        any.lane(),
                        any.bytes(),
                        any.event().topic()))
                : chosen.values();
    }
}
