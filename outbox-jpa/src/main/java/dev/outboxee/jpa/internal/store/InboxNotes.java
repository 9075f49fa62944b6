package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** What consumers have done. The primary key makes a second copy wait for the first one's transaction. */
final class InboxNotes {
    private InboxNotes() {}

    /** Returns false if the note is already there. */
    static boolean add(Session session, String consumer, String eventId) throws SQLException {
        // Only H2 throws for a repeat, and its transaction goes on.
        return session.call("inbox-note")
                .with("id", Text.digest(consumer + '\0' + eventId))
                .with("consumer", consumer)
                .with("now", Instant.now())
                .insertIfAbsent();
    }

    static boolean purge(Session session, Instant before) throws SQLException {
        List<UUID> ids = session.call("inbox-expired")
                .with("before", before)
                .with("limit", Session.CHUNK)
                .list(row -> row.uuid(1));
        if (!ids.isEmpty()) {
            session.call("inbox-forget").with("ids", Of.UUID, ids).run();
        }
        return ids.size() == Session.CHUNK;
    }
}
