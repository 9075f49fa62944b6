package dev.outboxee.jpa.internal.store;

import dev.outboxee.admin.AuditEntry;
import dev.outboxee.admin.Page;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An entry of the audit log. It is written in the transaction that it tells of. */
record Audit(UUID id, String actor, String action, String reason) {
    private static final int MOST_FOR_AN_EVENT = 200;

    static Page<AuditEntry> page(Session session, @Nullable String after, int limit) throws SQLException {
        return Search.page(
                session.call("audit-entries")
                        .with("after", after == null ? null : EventIds.parse(after))
                        .with("limit", Search.probe(limit))
                        .list(Audit::read),
                limit,
                last -> last.id().toString());
    }

    static List<AuditEntry> of(Session session, UUID event) throws SQLException {
        return session.call("audit-entries")
                .with("event", event)
                .with("limit", MOST_FOR_AN_EVENT)
                .list(Audit::read);
    }

    /** The same, with the sensitive values of an event taken out of the reason. */
    Audit scrubbed(Optional<EventView> event) {
        return new Audit(
                id,
                actor,
                action,
                event.map(view -> Text.note(view.masks().scrub(reason))).orElse(reason));
    }

    void write(Locked lock, @Nullable UUID event, String detail, long affected) throws SQLException {
        insert(lock.session(), lock.destination(), event, detail)
                .with("affected", affected)
                .with("finished", true)
                .run();
    }

    void write(Session session, @Nullable String destination, String detail) throws SQLException {
        insert(session, destination, null, detail)
                .with("affected", 0)
                .with("finished", true)
                .run();
    }

    /** Opens the entry of an action that takes many transactions, each of which reports its {@link #progress}. */
    int begin(Session session, @Nullable String destination, String detail) throws SQLException {
        return insert(session, destination, null, detail)
                .with("affected", 0)
                .with("finished", false)
                .count();
    }

    int progress(Session session, long affected, boolean finished) throws SQLException {
        return session.call("audit-progress")
                .with("id", id)
                .with("affected", affected)
                .with("finished", finished)
                .count();
    }

    private Call insert(Session session, @Nullable String destination, @Nullable UUID event, String detail)
            throws SQLException {
        return session.call("add-audit")
                .with("id", id)
                .with("now", session.now())
                .with("actor", actor)
                .with("action", action)
                .with("destination", destination)
                .with("event", event)
                .with("detail", Text.note(detail))
                .with("reason", reason);
    }

    private static AuditEntry read(Row row) throws SQLException {
        return new AuditEntry(
                row.uuid(1),
                row.instant(2),
                row.text(3),
                row.text(4),
                row.textOrNull(5),
                row.uuidOrNull(6),
                row.text(7),
                row.text(8),
                row.number(9),
                row.flag(10));
    }
}
