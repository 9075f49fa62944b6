package dev.outboxee.jpa.internal.store;

import dev.outboxee.admin.Status;
import dev.outboxee.jpa.internal.store.Call.Of;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** What can be done with open deliveries, one or many at a time. */
enum Remedy {
    REPLAY(Set.of(Status.DEAD_LETTER, Status.FAILED)),

    /** Not one that is being delivered: its follower would start beside it. */
    DISCARD(Set.of(Status.DEAD_LETTER, Status.FAILED, Status.PENDING, Status.BLOCKED));

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    final Set<Status> statuses;

    Remedy(Set<Status> statuses) {
        this.statuses = statuses;
    }

    Audit audit(Operator operator, String reason) {
        return this == REPLAY ? operator.audit("replay", reason) : operator.auditWithReason("discard", reason);
    }

    /** Applies it to rows that were read under the lock, and returns how many it changed. */
    int apply(Locked lock, List<DeliveryRow> rows, String reason) throws SQLException {
        if (this == DISCARD) {
            lock.call("discard-all", rows.stream().map(DeliveryRow::position).toList())
                    .with("reason", reason)
                    .change(rows.size());
            Lanes.advance(
                    lock,
                    rows.stream()
                            .filter(row -> row.status() != Status.BLOCKED)
                            .map(DeliveryRow::lane)
                            .filter(Objects::nonNull));
            return rows.size();
        }
        Set<UUID> erased = Set.copyOf(lock.call("erased")
                .with("events", Of.UUID, rows, DeliveryRow::eventId)
                .list(row -> row.uuid(1)));
        List<Long> positions = rows.stream()
                .filter(row -> !erased.contains(row.eventId()))
                .map(DeliveryRow::position)
                .toList();
        lock.change("replay", positions);
        return positions.size();
    }
}
