package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Status;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies a remedy to all that a filter matches, in one pass from the oldest event and with one batch in memory. */
record Bulk(Operator operator, Remedy remedy) {
    long run(Filter given, long expected, String reason) {
        Status status = Status.of(given.conditions().getOrDefault("status", Status.DEAD_LETTER.toString()));
        Filter filter = given.status(status);
        Audit asked = remedy.audit(operator, reason);
        if (!remedy.statuses.contains(status)) {
            throw new OutboxException("The filter's status is " + status + ", and " + asked.action() + " takes only "
                    + new TreeSet<>(remedy.statuses));
        }
        Database database = operator.database();
        long count = database.inquiry(session -> Search.count(session, filter));
        if (count > expected) {
            throw new Conflict(count + " deliveries match, and " + expected + " were expected; count again");
        }
        List<Search.Place> batch = batch(filter, null, count);
        if (batch.isEmpty()) {
            return 0;
        }
        UUID first = batch.get(0).eventId();
        Optional<EventView> example = database.inquiry(session -> EventView.find(session, first));
        Audit audit = asked.scrubbed(example);
        database.direct(
                session -> audit.begin(session, filter.conditions().get("destination"), describe(filter, example)));
        long changed = 0;
        for (long left = count; !batch.isEmpty(); batch = batch(filter, batch.get(batch.size() - 1), left)) {
            left -= batch.size();
            Map<String, List<UUID>> events = batch.stream()
                    .collect(Collectors.groupingBy(
                            Search.Place::destination, Collectors.mapping(Search.Place::eventId, Collectors.toList())));
            for (Map.Entry<String, List<UUID>> own : events.entrySet()) {
                changed += operator.act(own.getKey(), lock -> apply(lock, own.getValue(), status, audit));
            }
        }
        database.direct(session -> audit.progress(session, 0, true));
        return changed;
    }

    /** Never more than were counted, however many come to match meanwhile. */
    private List<Search.Place> batch(Filter filter, Search.@Nullable Place after, long left) {
        return left <= 0
                ? List.of()
                : operator.database()
                        .inquiry(session -> Search.oldest(session, filter, after, (int) Math.min(left, Session.CHUNK)));
    }

    private int apply(Locked lock, List<UUID> events, Status status, Audit audit) throws SQLException {
        List<DeliveryRow> rows = DeliveryRow.of(lock.session(), events, lock.destination()).stream()
                .filter(row -> row.status() == status)
                .toList();
        int changed = remedy.apply(lock, rows, audit.reason());
        audit.progress(lock.session(), changed, false);
        return changed;
    }

    private static String describe(Filter filter, Optional<EventView> example) {
        Masks masks = example.map(EventView::masks).orElseGet(() -> new Masks(null, "{}"));
        return filter.conditions().entrySet().stream()
                .map(condition -> condition.getKey() + "="
                        + (masks.hides(condition.getKey()) ? Masks.MASK : masks.scrub(condition.getValue())))
                .collect(Collectors.joining(", "));
    }
}
