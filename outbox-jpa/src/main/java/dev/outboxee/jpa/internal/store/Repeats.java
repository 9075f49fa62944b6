package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.jpa.internal.store.Call.Of;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Discards the repeats among the deliveries that are about to be leased for the first time. Producers always insert,
 * because a unique index would make one business transaction wait for, or abort, another.
 */
final class Repeats {
    static final String RECEIPT = "Repeats event ";

    private record Original(UUID eventId, Instant createdAt) {}

    private record Repeat(Pending row, UUID of) {}

    private Repeats() {}

    /** Returns the rows that remain. */
    static List<Pending> discard(Locked lock, List<Pending> rows) throws SQLException {
        List<Pending> checked = rows.stream()
                .filter(row -> row.deduplication() != null)
                .sorted(Comparator.comparingLong(Pending::position))
                .toList();
        if (checked.isEmpty()) {
            return rows;
        }
        Map<UUID, Instant> fireTimes = lock.call("fire-times")
                .with("events", Of.UUID, checked, Pending::eventId)
                .map(row -> row.uuid(1), row -> row.instant(2));
        Map<UUID, Original> originals = lock.call("originals")
                .with("deduplications", Of.UUID, checked, Pending::deduplication)
                .map(row -> row.uuid(1), row -> new Original(row.uuid(2), row.instant(3)));
        Map<UUID, Original> admitted = new HashMap<>();
        List<Repeat> repeats = new ArrayList<>();
        for (Pending row : checked) {
            UUID key = requireNonNull(row.deduplication());
            Original event = new Original(row.eventId(), fireTimes.getOrDefault(row.eventId(), lock.now()));
            Original original = admitted.getOrDefault(key, originals.get(key));
            if (original != null
                    && Duration.between(original.createdAt(), event.createdAt())
                                    .abs()
                                    .compareTo(lock.rules().deduplicationWindow())
                            < 0) {
                repeats.add(new Repeat(row, original.eventId()));
            } else if (original == null || event.createdAt().isAfter(original.createdAt())) {
                admitted.put(key, event);
            }
        }
        lock.call("remember")
                .with("deduplication", Of.UUID, admitted.keySet())
                .with("event", Of.UUID, admitted.values(), Original::eventId)
                .with("created", Of.TIMESTAMPTZ, admitted.values(), Original::createdAt)
                .with("expires", Of.TIMESTAMPTZ, admitted.values(), original -> original.createdAt()
                        .plus(lock.rules().deduplicationWindow()))
                .forEach(admitted.size());
        lock.call("discard")
                .with("position", Of.BIGINT, repeats, repeat -> repeat.row().position())
                .with("reason", Of.VARCHAR, repeats, repeat -> RECEIPT + repeat.of())
                .changeEach(repeats.size());
        Lanes.advance(lock, repeats.stream().map(repeat -> repeat.row().lane()));
        Set<Pending> discarded = repeats.stream().map(Repeat::row).collect(Collectors.toSet());
        return rows.stream().filter(row -> !discarded.contains(row)).toList();
    }
}
