package dev.outboxee.jpa.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.function.UnaryOperator;

/** A connection, the statements that can run on it, and what turns the database's time into the store's. */
record Session(Connection connection, Statements statements, UnaryOperator<Instant> clock) {

    /** The most rows that one statement takes on, which bounds how long a destination's lock is held. */
    static final int CHUNK = 1000;

    Call call(String name) {
        return new Call(connection, statements, name);
    }

    Instant now() throws SQLException {
        return clock.apply(call("now").list(row -> row.instant(1)).get(0));
    }
}
