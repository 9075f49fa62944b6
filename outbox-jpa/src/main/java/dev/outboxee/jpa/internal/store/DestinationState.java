package dev.outboxee.jpa.internal.store;

import dev.outboxee.admin.NotFound;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A destination's row. */
record DestinationState(
        String name,
        @Nullable String tenant,
        @Nullable Instant pausedUntil,
        @Nullable String throttle,
        @Nullable String ciphertext) {
    static DestinationState of(Session session, String name) throws SQLException {
        return session.call("destination-states")
                .with("destination", name)
                .with("limit", 1)
                .first(DestinationState::read)
                .orElseThrow(() -> new NotFound("The outbox has no destination named " + name));
    }

    static DestinationState read(Row row) throws SQLException {
        return new DestinationState(
                row.text(1), row.textOrNull(2), row.instantOrNull(3), row.textOrNull(4), row.textOrNull(5));
    }

    boolean paused() {
        return Pauses.isOpenEnded(pausedUntil);
    }

    /** The end of a wait that the receiver asked for. */
    @Nullable
    Instant heldUntil(Instant now) {
        return paused() || Pauses.left(pausedUntil, now) == null ? null : pausedUntil;
    }
}
