package dev.outboxee.jpa.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxException;
import dev.outboxee.admin.Status;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.JsonText;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes data out of stored events for good. Each batch holds the upkeep lock, so that no copy moves to the archive meanwhile. */
record Erasure(Operator operator) {
    /** Timed erasure rewrites payloads, so its batches are small. */
    static final int TIMED_BATCH = 25;

    private static final int BATCH = 250;
    private static final UUID START = new UUID(0, 0);

    private record Emptied(
            EventView event,
            String payload,
            int bytes,
            @Nullable String headers) {}

    private record Note(
            DeliveryRow row,
            @Nullable String error,
            @Nullable String receipt) {}

    /** Erases a tenant's events, or with a key only that key's. */
    long erase(@Nullable String tenant, @Nullable String key, String reason) {
        Audit asked = operator.auditWithReason("erase", reason);
        if (Stream.of(tenant, key).anyMatch(text -> text != null && (text.length() > 255 || !Text.storable(text)))) {
            throw new OutboxException("No key or tenant has more than 255 characters, or a NUL");
        }
        UUID lane = Lane.of(tenant, key).uuid();
        Scope scope = key == null ? Scope.of(tenant) : new Scope(lane, lane);
        Function<Session, Call> erasable = session -> scope.bind(session.call("erasable"))
                .with("key", key)
                .with("tenant", key == null ? tenant : null)
                .with("limit", BATCH);
        Database database = operator.database();
        Optional<EventView> example = database.inquiry(session -> {
            Optional<UUID> first = erasable.apply(session).with("after", START).first(row -> row.uuid(1));
            return first.isEmpty() ? Optional.empty() : EventView.find(session, first.get());
        });
        Audit audit = asked.scrubbed(example);
        database.direct(session -> audit.begin(session, null, subject(tenant, key, example)));
        long erased = 0;
        for (List<UUID> batch = List.of(START); !batch.isEmpty(); erased += batch.size()) {
            UUID after = batch.get(batch.size() - 1);
            List<UUID> found = database.inquiry(
                    session -> erasable.apply(session).with("after", after).list(row -> row.uuid(1)));
            Set<String> touched = database.transaction(session -> {
                session.call("await-upkeep").run();
                Set<String> destinations = wholly(session, found, "Erased: " + audit.reason());
                audit.progress(session, found.size(), false);
                return destinations;
            });
            touched.forEach(operator.changed());
            batch = found;
        }
        for (int archived = -1; archived != 0; erased += archived) {
            archived = database.transaction(session -> {
                session.call("await-upkeep").run();
                Set<UUID> found = Set.copyOf(scope.bind(session.call("archived"))
                        .with("limit", BATCH)
                        .list(row -> row.uuid(1)));
                session.call("erase-archived").with("events", Of.UUID, found).run();
                audit.progress(session, found.size(), found.isEmpty());
                return found.size();
            });
        }
        return erased;
    }

    /** Erases the sensitive fields of those of the events whose only open deliveries have been dead since before that time. */
    static int sensitiveFields(Session session, List<UUID> candidates, Instant before) throws SQLException {
        lock(session, candidates);
        List<DeliveryRow> rows = new ArrayList<>(DeliveryRow.of(session, candidates, null));
        Set<UUID> needed = rows.stream()
                .filter(row -> row.status().open()
                        && !(row.status() == Status.DEAD_LETTER
                                && requireNonNull(row.lastAttemptAt()).isBefore(before)))
                .map(DeliveryRow::eventId)
                .collect(Collectors.toSet());
        rows.removeIf(row -> needed.contains(row.eventId()));
        List<Emptied> events = new ArrayList<>();
        List<Note> notes = new ArrayList<>();
        EventView.visit(session, rows.stream().map(DeliveryRow::eventId).toList(), event -> {
            String payload = event.masks().erasedPayload();
            events.add(new Emptied(
                    event,
                    payload,
                    payload.getBytes(UTF_8).length,
                    JsonText.JSON
                            .createObjectBuilder(Map.copyOf(event.headers()))
                            .build()
                            .toString()));
            rows.stream()
                    .filter(row -> row.eventId().equals(event.id()))
                    .forEach(row -> notes.add(new Note(row, event.scrub(row.lastError()), event.scrub(row.receipt()))));
        });
        write(session, events, notes);
        return events.size();
    }

    private static Set<String> wholly(Session session, List<UUID> ids, String reason) throws SQLException {
        Map<String, Locked> locks = lock(session, ids);
        List<DeliveryRow> rows = DeliveryRow.of(session, ids, null);
        List<Emptied> events = new ArrayList<>();
        Masks none = new Masks(null, "{}");
        EventView.visit(
                session,
                ids,
                event -> events.add(new Emptied(
                        new EventView(
                                event.id(),
                                event.topic(),
                                event.key(),
                                event.tenant(),
                                event.version(),
                                event.createdAt(),
                                Map.of(),
                                null,
                                null,
                                null,
                                none),
                        "{}",
                        0,
                        null)));
        write(
                session,
                events,
                rows.stream()
                        .filter(row -> row.lastError() != null || row.receipt() != null)
                        .map(row -> new Note(row, null, null))
                        .toList());
        for (Locked lock : locks.values()) {
            Remedy.DISCARD.apply(
                    lock,
                    rows.stream()
                            .filter(row ->
                                    row.status().open() && row.destination().equals(lock.destination()))
                            .toList(),
                    Text.note(reason));
        }
        return locks.keySet();
    }

    /** In the order of their names. Only erasure waits for more than one. */
    private static Map<String, Locked> lock(Session session, List<UUID> events) throws SQLException {
        Map<String, Locked> locks = new HashMap<>();
        for (String name : DeliveryRow.of(session, events, null).stream()
                .map(DeliveryRow::destination)
                .distinct()
                .sorted()
                .toList()) {
            locks.put(name, Locked.await(session, name));
        }
        return locks;
    }

    /** A sensitive key or tenant is overwritten with the mask that it is shown as. */
    private static void write(Session session, List<Emptied> events, List<Note> notes) throws SQLException {
        session.call("erase")
                .with("now", session.now())
                .with("event", Of.UUID, events, emptied -> emptied.event().id())
                .with("key", Of.VARCHAR, events, emptied -> emptied.event().key())
                .with("tenant", Of.VARCHAR, events, emptied -> emptied.event().tenant())
                .with("payload", Of.VARCHAR, events, Emptied::payload)
                .with("bytes", Of.INTEGER, events, Emptied::bytes)
                .with("headers", Of.VARCHAR, events, Emptied::headers)
                .forEach(events.size());
        session.call("erase-notes")
                .with("position", Of.BIGINT, notes, note -> note.row().position())
                .with("destination", Of.VARCHAR, notes, note -> note.row().destination())
                .with("error", Of.VARCHAR, notes, Note::error)
                .with("receipt", Of.VARCHAR, notes, Note::receipt)
                .forEach(notes.size());
        session.call("erase-failures")
                .with("events", Of.UUID, events, emptied -> emptied.event().id())
                .run();
    }

    /** Without an event to ask, nothing says that the key or the tenant may be shown. */
    private static String subject(@Nullable String tenant, @Nullable String key, Optional<EventView> example) {
        return ((tenant == null
                        ? ""
                        : "tenant=" + example.map(EventView::tenant).orElse(Masks.MASK))
                + (tenant == null || key == null ? "" : ", ")
                + (key == null ? "" : "key=" + example.map(EventView::key).orElse(Masks.MASK)));
    }
}
