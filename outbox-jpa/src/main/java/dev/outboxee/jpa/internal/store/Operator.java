package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.time.Instant;
import java.util.function.Consumer;

/**
 * Someone who acts on the outbox.
 *
 * @param changed is told of a destination after a change to it has committed
 */
record Operator(Database database, String name, Consumer<String> changed) {
    private static final int MAX_NAME = 255;

    /** A change under a destination's lock. */
    interface Act<T> {
        T run(Locked lock) throws SQLException;
    }

    Operator renamed(String actor) {
        if (actor.isBlank() || actor.length() > MAX_NAME || !Text.storable(actor)) {
            throw new OutboxException("An actor's name needs 1 to " + MAX_NAME + " characters, and no NUL");
        }
        return new Operator(database, actor, changed);
    }

    <T> T act(String destination, Act<T> act) {
        Text.destination(destination);
        T result = database.transaction(session -> act.run(Locked.await(session, destination)));
        changed.accept(destination);
        return result;
    }

    Audit audit(String action, String reason) {
        if (reason.length() > Text.MAX_NOTE) {
            throw new OutboxException(
                    "The reason has " + reason.length() + " characters, and the limit is " + Text.MAX_NOTE);
        }
        return new Audit(EventIds.next(Instant.now()), name, action, Text.note(reason.strip()));
    }

    /** For an action that gives events up. */
    Audit auditWithReason(String action, String reason) {
        if (reason.isBlank()) {
            throw new OutboxException("To " + action + " needs a reason, since it cannot be undone");
        }
        return audit(action, reason);
    }
}
