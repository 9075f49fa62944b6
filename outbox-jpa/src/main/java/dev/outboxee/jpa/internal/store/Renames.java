package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Subscriber.Subscription;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Moves a destination to a new name. The old one gives up its routes at once and is paused, so old nodes finish what they hold
 * and claim no more. The new one takes the open deliveries over, and claims nothing while any is left.
 */
final class Renames {
    private record Open(long position, UUID eventId) {}

    private Renames() {}

    /** The name that has taken this one's place, if any has. */
    static Optional<String> successor(Session session, String name) throws SQLException {
        return session.call("successor").with("destination", name).first(row -> row.text(1));
    }

    /** At start-up, before the new name's own routes are added. */
    static void takeRoutes(Session session, Subscription subscription, String former) throws SQLException {
        Locked old = Locked.await(session, former);
        Set<String> topics = Routes.of(session, former).keySet();
        if (successor(session, former).isPresent()) {
            return;
        }
        DestinationState state = DestinationState.of(session, former);
        String name = subscription.destination();
        Routes.add(session, name, topics, Scope.EVERYONE, subscription.mode(), state.paused() && !topics.isEmpty());
        Routes.remove(session, former, topics);
        Pauses.set(session, former, true);
        session.call("set-throttle")
                .with("destination", name)
                .with("throttle", state.throttle())
                .run();
        session.call("set-successor")
                .with("destination", name)
                .with("successor", null)
                .run();
        old.call("set-successor").with("successor", name).run();
        old.call("move-keys").with("successor", name).run();
    }

    static boolean anyLeft(Session session, Collection<String> formerNames) throws SQLException {
        return !formerNames.isEmpty()
                && session.call("any-open")
                        .with("destinations", Of.VARCHAR, formerNames)
                        .first(row -> true)
                        .isPresent();
    }

    /** Moves a batch from each former name. What an old node is delivering stays until it is recorded, or its lease ends. */
    static void move(Locked lock, Collection<String> formerNames) throws SQLException {
        for (String former : formerNames) {
            Locked old = lock.also(former).orElse(null);
            if (old != null) {
                List<Open> rows = old.call("movable").list(row -> new Open(row.number(1), row.uuid(2)));
                old.call("move", rows.stream().map(Open::position).toList())
                        .with("successor", lock.destination())
                        .change(rows.size());
                old.call("move-failures")
                        .with("events", Of.UUID, rows, Open::eventId)
                        .with("successor", lock.destination())
                        .run();
            }
        }
    }
}
