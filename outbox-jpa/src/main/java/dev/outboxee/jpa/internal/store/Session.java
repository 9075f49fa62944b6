package dev.outboxee.jpa.internal.store;

import java.sql.Connection;

/** A connection and the statements that can run on it. */
record Session(Connection connection, Statements statements) {

    /** The most rows that one statement takes on, which bounds how long a destination's lock is held. */
    static final int CHUNK = 1000;

    Call call(String name) {
        return new Call(connection, statements, name);
    }
}
