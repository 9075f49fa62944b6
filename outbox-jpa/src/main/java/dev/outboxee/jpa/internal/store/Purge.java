package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Retention;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Walks the old events in the order of their ids, and removes each whose deliveries all finished before the retention. A
 * finished delivery never changes again, so this takes no destination's lock. Nodes take turns under the upkeep lock.
 */
final class Purge {
    private static final UUID START = new UUID(0, 0);
    private static final long BATCH_BYTES = 16 << 20;
    private static final Duration REST = Duration.ofMinutes(1);
    private static final Duration REPORTS = Duration.ofHours(1);

    /** Old events that must stay are read again in each pass, so the rest after it is this many times what they cost. */
    private static final int REST_FOR_KEPT = 20;

    private enum Stage {
        EVENTS,
        PARITY,
        KEYS,
        SENSITIVE
    }

    private record Old(UUID id, int bytes, boolean finished) {}

    /** Where a pass stands. */
    private record Mark(Stage stage, UUID after) {}

    private final Database database;
    private Mark mark = new Mark(Stage.EVENTS, START);
    private Instant restUntil = Instant.MIN;
    private long wasted;
    private boolean removed;

    Purge(Database database) {
        this.database = database;
    }

    synchronized boolean step(Retention retention) {
        if (database.clock().apply(Instant.now()).isBefore(restUntil)) {
            return false;
        }
        long start = System.nanoTime();
        removed = false;
        Optional<Mark> next = database.transaction(session ->
                session.call("lock-upkeep").list(row -> true).isEmpty() ? Optional.empty() : step(session, retention));
        wasted += removed ? 0 : System.nanoTime() - start;
        mark = next.orElse(new Mark(Stage.EVENTS, START));
        if (next.isEmpty()) {
            Duration usual =
                    Collections.min(List.of(REST, retention.period(), requireNonNullElse(retention.sensitive(), REST)));
            restUntil = database.clock()
                    .apply(Instant.now())
                    .plus(Collections.max(List.of(usual, Duration.ofNanos(REST_FOR_KEPT * wasted))));
            wasted = 0;
        }
        return next.isPresent();
    }

    private Optional<Mark> step(Session session, Retention retention) throws SQLException {
        Instant now = session.now();
        Instant before = now.minus(retention.period());
        return switch (mark.stage()) {
            case EVENTS -> Optional.of(events(session, before, retention.archive()));
            case PARITY -> Optional.of(parity(session, before));
            case KEYS -> Optional.of(keys(session, before, now));
            case SENSITIVE ->
                retention.sensitive() == null ? Optional.empty() : sensitive(session, now.minus(retention.sensitive()));
        };
    }

    private Mark events(Session session, Instant before, boolean archive) throws SQLException {
        List<Old> page = session.call("old-events")
                .with("after", mark.after())
                .with("until", EventIds.first(before))
                .with("before", before)
                .with("limit", Session.CHUNK - 1)
                .list(row -> new Old(row.uuid(1), row.integer(2), row.number(3) == 0));
        List<UUID> finished = new ArrayList<>();
        int read = 0;
        for (long bytes = 0; read < page.size() && bytes < BATCH_BYTES; read++) {
            if (page.get(read).finished()) {
                finished.add(page.get(read).id());
                bytes += page.get(read).bytes();
            }
        }
        removed = !finished.isEmpty();
        if (removed && archive) {
            session.call("archive").with("events", Of.UUID, finished).run();
        }
        if (removed) {
            session.call("purge").with("events", Of.UUID, finished).run();
        }
        return read == 0
                ? new Mark(Stage.PARITY, START)
                : new Mark(Stage.EVENTS, page.get(read - 1).id());
    }

    private Mark parity(Session session, Instant before) throws SQLException {
        List<UUID> ids = session.call("old-parity")
                .with("until", EventIds.first(before))
                .with("limit", Session.CHUNK - 1)
                .list(row -> row.uuid(1));
        removed = !ids.isEmpty()
                && session.call("forget-parity").with("ids", Of.UUID, ids).count() > 0;
        return removed ? mark : new Mark(Stage.KEYS, START);
    }

    /** A deduplication key stays for as long as an event that was fired in its window may still be judged by it. */
    private Mark keys(Session session, Instant before, Instant now) throws SQLException {
        Instant spent = session.call("first-unjudged")
                .with("until", EventIds.first(before))
                .first(row -> EventIds.time(row.uuid(1)))
                .orElse(before);
        List<UUID> keys = session.call("spent-keys")
                .with("before", spent)
                .with("limit", Session.CHUNK - 1)
                .list(row -> row.uuid(1));
        removed = !keys.isEmpty();
        if (removed) {
            session.call("forget-keys")
                    .with("deduplications", Of.UUID, keys)
                    .with("before", spent)
                    .run();
            return mark;
        }
        session.call("forget-reports").with("before", now.minus(REPORTS)).run();
        return new Mark(Stage.SENSITIVE, START);
    }

    private Optional<Mark> sensitive(Session session, Instant before) throws SQLException {
        List<UUID> aged = session.call("aged-dead-letters")
                .with("after", mark.after())
                .with("before", before)
                .with("limit", Erasure.TIMED_BATCH)
                .list(row -> row.uuid(1));
        if (aged.isEmpty()) {
            return Optional.empty();
        }
        int erased = Erasure.sensitiveFields(session, aged, before);
        removed = erased > 0;
        if (removed) {
            Audit audit = new Audit(EventIds.next(Instant.now()), "outbox.sensitive-retention", "erase", "");
            audit.begin(session, null, "The sensitive fields of dead letters");
            audit.progress(session, erased, true);
        }
        return Optional.of(new Mark(Stage.SENSITIVE, aged.get(aged.size() - 1)));
    }
}
