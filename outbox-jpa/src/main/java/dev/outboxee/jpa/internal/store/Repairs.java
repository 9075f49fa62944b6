package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxException;
import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.Status;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.JsonText;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Replays, edits and discards one delivery. */
record Repairs(Operator operator, long maxPayload) {
    static final String RECEIPT = "Replaced by the edit ";

    boolean apply(Remedy remedy, UUID eventId, String destination, String reason) {
        Audit audit = remedy.audit(operator, reason);
        return operator.act(destination, lock -> {
            Optional<EventView> event = EventView.find(lock.session(), eventId);
            if (remedy == Remedy.REPLAY) {
                event.ifPresent(Repairs::refuseErased);
            }
            List<DeliveryRow> rows = rows(lock, eventId, remedy.statuses);
            Audit entry = audit.scrubbed(event);
            if (!rows.isEmpty()) {
                entry.write(lock, eventId, "", remedy.apply(lock, rows, entry.reason()));
            }
            return !rows.isEmpty();
        });
    }

    Optional<UUID> edit(UUID eventId, String destination, String payload, String reason) {
        Audit audit = operator.audit("edit", reason);
        // Indenting makes a payload larger than it is stored.
        if (payload.length() > 8 * maxPayload) {
            throw tooLarge();
        }
        JsonValue edited = JsonText.parse("The payload", payload);
        return operator.act(destination, lock -> {
            Optional<EventView> event = EventView.find(lock.session(), eventId);
            event.ifPresent(Repairs::refuseErased);
            List<DeliveryRow> rows = rows(lock, eventId, Set.of(Status.DEAD_LETTER));
            if (event.isEmpty() || rows.isEmpty()) {
                return Optional.empty();
            }
            DeliveryRow dead = rows.get(0);
            Masks masks = event.get().masks();
            JsonValue whole = masks.restore(edited);
            PayloadWriter text = write(whole);
            UUID edit = EventIds.next(Instant.now());
            lock.call("edit")
                    .with("edit", edit)
                    .with("event", eventId)
                    .with("position", dead.position())
                    .with("payload", text.json())
                    .with("bytes", text.bytes())
                    .with("topic", dead.topic())
                    .with("version", dead.version())
                    .with("lane", requireNonNull(dead.lane()).uuid())
                    .with("attempts", dead.attempts())
                    .with("attempted", dead.lastAttemptAt())
                    .with("error", dead.lastError())
                    .with("reason", RECEIPT + edit)
                    .run();
            List<String> changes = masks.changes(whole);
            audit.scrubbed(event)
                    .write(
                            lock,
                            eventId,
                            "New event " + edit + "; changed "
                                    + (changes.isEmpty() ? "nothing" : String.join(", ", changes)),
                            1);
            return Optional.of(edit);
        });
    }

    private PayloadWriter write(JsonValue payload) {
        PayloadWriter text = new PayloadWriter(maxPayload);
        try {
            text.write(payload.toString());
        } catch (IOException e) {
            throw tooLarge();
        }
        return text;
    }

    private OutboxException tooLarge() {
        return new OutboxException(
                "The payload is larger than outbox.max-payload-size (" + maxPayload + " bytes of JSON)");
    }

    private static List<DeliveryRow> rows(Locked lock, UUID eventId, Set<Status> statuses) throws SQLException {
        return DeliveryRow.of(lock.session(), List.of(eventId), lock.destination()).stream()
                .filter(row -> statuses.contains(row.status()))
                .toList();
    }

    private static void refuseErased(EventView event) {
        if (event.erasedAt() != null) {
            throw new Conflict("The event " + event.id() + " has been erased, so it cannot be replayed");
        }
    }
}
