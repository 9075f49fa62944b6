package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Subscriber.Mode;
import dev.outboxee.spi.TopicPattern;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rows that say which topics a destination receives. */
final class Routes {
    private Routes() {}

    /** The destination's topics, and how it takes each. */
    static Map<String, Mode> of(Session session, String destination) throws SQLException {
        return session.call("topics")
                .with("destination", destination)
                .map(row -> row.text(1), row -> row.flag(2) ? Mode.CDC : row.flag(3) ? Mode.SHADOW : Mode.DISPATCHED);
    }

    /** Adds the topics that the destination lacks, and returns those that it has besides. */
    static Set<String> add(
            Session session, String destination, Set<String> topics, Scope scope, Mode mode, boolean startPaused)
            throws SQLException {
        Map<String, Mode> known = of(session, destination);
        if (known.values().stream().anyMatch(other -> other != mode)) {
            throw new OutboxException("The destination " + destination
                    + " cannot change to or from the type cdc or a shadow, since what waits for it would go the wrong way;"
                    + " add a destination with another name, and then retire this one");
        }
        if (known.isEmpty()) {
            Pauses.set(session, destination, startPaused);
        }
        List<TopicPattern> missing = topics.stream()
                .filter(topic -> !known.containsKey(topic))
                .sorted()
                .map(TopicPattern::new)
                .toList();
        scope.bind(session.call("add-route"))
                .with("destination", destination)
                .with("topic", Of.VARCHAR, missing, TopicPattern::text)
                .with("first", Of.VARCHAR, missing, TopicPattern::first)
                .with("last", Of.VARCHAR, missing, TopicPattern::last)
                .with("cdc", mode == Mode.CDC)
                .with("shadow", mode == Mode.SHADOW)
                .changeEach(missing.size());
        Set<String> besides = new TreeSet<>(known.keySet());
        besides.removeAll(topics);
        return besides;
    }

    static void remove(Session session, String destination, Set<String> topics) throws SQLException {
        session.call("delete-route")
                .with("destination", destination)
                .with("topic", Of.VARCHAR, topics)
                .changeEach(topics.size());
    }
}
