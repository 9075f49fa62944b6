package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * Events that nothing subscribed to when they committed. Each keeps its position in a delivery row for the destination
 * {@code unrouted:<topic>}, a name that no real destination can have.
 */
final class Unrouted {

    private Unrouted() {}

    /** The topics of this destination that have such events. */
    static List<String> adoptable(Locked lock) throws SQLException {
        return lock.call("adoptable").list(row -> row.text(1));
    }

    /**
     * Hands some of them to every destination that now subscribes. It needs all their locks: otherwise a claim could scan
     * before an event arrives and look for it here after it has left, and so let its key overtake it.
     */
    static void adopt(Locked lock) throws SQLException {
        for (String topic : adoptable(lock)) {
            List<String> subscribers =
                    lock.call("subscribers").with("topic", topic).list(row -> row.text(1));
            if (lock.call("lock")
                            .with("destinations", Of.VARCHAR, subscribers)
                            .list(row -> true)
                            .size()
                    < subscribers.size()) {
                continue;
            }
            String unrouted = "unrouted:" + topic;
            List<Long> positions =
                    lock.call("unrouted-positions").with("unrouted", unrouted).list(row -> row.number(1));
            for (String subscriber : subscribers) {
                lock.call("adopt", positions)
                        .with("unrouted", unrouted)
                        .with("subscriber", subscriber)
                        .change(positions.size());
            }
            lock.call("delete-delivery")
                    .with("destination", unrouted)
                    .with("position", Of.BIGINT, positions)
                    .changeEach(positions.size());
        }
    }

    static Map<String, Long> count(Session session) throws SQLException {
        return session.call("count-unrouted").map(row -> row.text(1), row -> row.number(2));
    }
}
