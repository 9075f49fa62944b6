package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Page;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.TopicPattern;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Filter}. Event ids begin with the time, so they give both the order and the period. */
final class Search {
    private static final int LARGEST_PAGE = 200;

    /** An event at a destination, which is also where a page ends. */
    record Place(UUID eventId, String destination) {
        static Place parse(String cursor) {
            if (!cursor.matches("(?s).{36}_.+")) {
                throw new OutboxException("The value of after is not the next of an earlier page");
            }
            return new Place(EventIds.parse(cursor.substring(0, 36)), Text.destination(cursor.substring(37)));
        }
    }

    private Search() {}

    static Page<DeliveryInfo> page(Session session, Filter filter, @Nullable String after, int limit)
            throws SQLException {
        List<DeliveryRow> rows = call(session, "search", filter, after == null ? null : Place.parse(after))
                .with("limit", probe(limit))
                .list(DeliveryRow::read);
        return page(DeliveryRow.shown(session, rows), limit, last -> last.eventId() + "_" + last.destination());
    }

    static long count(Session session, Filter filter) throws SQLException {
        return call(session, "count", filter, null).list(row -> row.number(1)).get(0);
    }

    static List<Place> oldest(Session session, Filter filter, @Nullable Place after, int limit) throws SQLException {
        return call(session, "search-oldest", filter, after)
                .with("limit", limit)
                .list(row -> new Place(row.uuid(1), row.text(2)));
    }

    /** How many rows to read for a page: one more shows whether it is the last. */
    static int probe(int limit) {
        if (limit < 1 || limit > LARGEST_PAGE) {
            throw new OutboxException("The limit is " + limit + "; ask for 1 to " + LARGEST_PAGE + " at a time");
        }
        return limit + 1;
    }

    static <T> Page<T> page(List<T> probed, int limit, Function<T, String> cursor) {
        return probed.size() <= limit
                ? new Page<>(probed, null)
                : new Page<>(List.copyOf(probed.subList(0, limit)), cursor.apply(probed.get(limit - 1)));
    }

    private static Call call(Session session, String name, Filter filter, @Nullable Place after) {
        Call call = session.call(name);
        if (after != null) {
            call.with("id", after.eventId()).with("name", after.destination());
        }
        filter.conditions().forEach((condition, value) -> {
            TopicPattern range = new TopicPattern(value);
            switch (condition) {
                case "eventId" -> call.with("event", UUID.fromString(value));
                case "since", "until" -> call.with(condition, EventIds.first(Instant.parse(value)));
                case "key", "tenant" -> call.with(condition, value).with("joined", true);
                case "topic" -> call.with("first", range.first()).with("last", range.last());
                case "errorGroup" -> call.with("group", HexFormat.fromHexDigitsToLong(value));
                case "destination" -> {
                    if (value.endsWith("*")) {
                        call.with("from", range.first()).with("to", range.last());
                    } else {
                        call.with(condition, value);
                    }
                }
                default -> call.with(condition, value);
            }
        });
        return call;
    }
}
