package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.ErrorGroup;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Sorts errors into groups. A group is stored as a hash, since any part of an error may be sensitive. */
final class ErrorGroups {
    private static final int MOST = 200;
    private static final int COMPARED = 300;

    /** Quoted text, and words with a digit or an at sign, other than an HTTP status. */
    private static final Pattern VARYING =
            Pattern.compile("\"[^\"]*\"|'[^']*'|(?<!\\S)(?<!HTTP )[^\\s\\d@]*+[\\d@]\\S*");

    private record Counted(long id, String destination, long count, Instant newest, long example) {}

    private ErrorGroups() {}

    static long of(String error) {
        return Text.digest(VARYING.matcher(error.substring(0, Math.min(error.length(), COMPARED)))
                        .replaceAll("?"))
                .getMostSignificantBits();
    }

    static List<ErrorGroup> list(Session session) throws SQLException {
        List<Counted> groups = session.call("error-groups")
                .with("limit", MOST)
                .list(row -> new Counted(row.number(1), row.text(2), row.number(3), row.instant(4), row.number(5)));
        List<DeliveryRow> rows = session.call("at-position")
                .with("positions", Of.BIGINT, groups, Counted::example)
                .list(DeliveryRow::read);
        List<DeliveryInfo> shown = DeliveryRow.shown(session, rows);
        Map<String, String> errors = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            errors.put(
                    rows.get(i).position() + " " + rows.get(i).destination(),
                    requireNonNullElse(shown.get(i).lastError(), ""));
        }
        return groups.stream()
                .map(group -> new ErrorGroup(
                        HexFormat.of().toHexDigits(group.id()),
                        group.destination(),
                        errors.getOrDefault(group.example() + " " + group.destination(), ""),
                        group.count(),
                        group.newest()))
                .toList();
    }
}
