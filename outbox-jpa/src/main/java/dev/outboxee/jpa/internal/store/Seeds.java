package dev.outboxee.jpa.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Where each seed stands. The connections are those of the transactions that store its events. */
public final class Seeds {
    /** The last page's end, if there was one. */
    public record Place(@Nullable String after, boolean finished) {}

    private final Database database;

    Seeds(Database database) {
        this.database = database;
    }

    public void create(String name) {
        database.direct(session -> session.call("add-seed").with("name", name).insertIfAbsent());
    }

    public Place lock(Connection connection, String name) throws SQLException {
        return database.session(connection)
                .call("lock-seed")
                .with("name", name)
                .list(row -> new Place(row.textOrNull(1), row.flag(2)))
                .get(0);
    }

    public void advance(Connection connection, String name, @Nullable String next) throws SQLException {
        database.session(connection)
                .call("advance-seed")
                .with("name", name)
                .with("after", next)
                .with("finished", next == null)
                .change(1);
    }
}
