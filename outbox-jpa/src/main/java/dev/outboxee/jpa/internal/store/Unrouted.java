package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Registry;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Events that no route took when they committed. Each keeps its position and its lane in a delivery row for the destination
 * {@code unrouted:<topic>}, a name that no real destination can have.
 */
final class Unrouted {
    static final String PREFIX = Registry.UNROUTED;

    private Unrouted() {}

    /** The topics that have such events for this destination. */
    static List<String> adoptable(Locked lock) throws SQLException {
        List<String> topics = new ArrayList<>();
        for (String topic : topics(lock.session())) {
            if (!adopters(lock.session(), topic, lock.destination(), lock.destination())
                    .isEmpty()) {
                topics.add(topic);
            }
        }
        return topics;
    }

    /** The destinations that have such events to take. */
    static Set<String> adopters(Session session) throws SQLException {
        Set<String> destinations = new HashSet<>();
        for (String topic : topics(session)) {
            destinations.addAll(adopters(session, topic, "", "~"));
        }
        return destinations;
    }

    /**
     * Hands some of them to every destination that now subscribes. It needs all their locks: otherwise a claim could scan
     * before an event arrives and look for it here after it has left, and so let its key overtake it.
     *
     */
    static void adopt(Locked lock) throws SQLException {
        for (String topic : adoptable(lock)) {
            Map<String, Scope> subscribers = lock.call("subscribers")
                    .with("topic", topic)
                    .map(row -> row.text(1), row -> new Scope(row.uuid(2), row.uuid(3)));
            Scope own = requireNonNull(subscribers.get(lock.destination()));
            subscribers.values().removeIf(scope -> !scope.overlaps(own));
            if (lock.call("lock")
                            .with("destinations", Of.VARCHAR, subscribers.keySet())
                            .list(row -> true)
                            .size()
                    < subscribers.size()) {
                continue;
            }
            String unrouted = PREFIX + topic;
            List<Long> positions = own.bind(lock.call("unrouted-positions"))
                    .with("unrouted", unrouted)
                    .list(row -> row.number(1));
            for (Map.Entry<String, Scope> subscriber : subscribers.entrySet()) {
                subscriber
                        .getValue()
                        .bind(lock.call("adopt", positions))
                        .with("unrouted", unrouted)
                        .with("subscriber", subscriber.getKey())
                        .run();
            }
            lock.call("delete-delivery")
                    .with("destination", unrouted)
                    .with("position", Of.BIGINT, positions)
                    .changeEach(positions.size());
        }
    }

    /** One probe of the index for each topic, however many events it has. */
    static List<String> topics(Session session) throws SQLException {
        List<String> topics = new ArrayList<>();
        for (String last = ""; ; ) {
            List<String> next =
                    session.call("next-unrouted").with("after", PREFIX + last).list(row -> row.text(1));
            if (next.isEmpty()) {
                return topics;
            }
            last = next.get(0).substring(PREFIX.length());
            topics.add(last);
        }
    }

    private static List<String> adopters(Session session, String topic, String from, String to) throws SQLException {
        return session.call("adopters")
                .with("topic", topic)
                .with("unrouted", PREFIX + topic)
                .with("from", from)
                .with("to", to)
                .list(row -> row.text(1));
    }
}
