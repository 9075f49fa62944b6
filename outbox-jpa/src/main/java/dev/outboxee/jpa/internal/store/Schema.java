package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import java.sql.SQLException;
import java.sql.Statement;

/** Applies or checks the migration scripts. */
final class Schema {
    private static final int VERSION = 1;

    private Schema() {}

    /**
     * Brings the tables to this release's version. PostgreSQL's nodes take turns under a lock. MariaDB and H2 commit each
     * DDL statement by itself, so there the script is safe to repeat, and writes its version last.
     */
    static void migrate(Session session) throws SQLException {
        if (version(session) >= VERSION) {
            return;
        }
        Database.atomically(session, ignored -> {
            session.call("lock-schema").run();
            try (Statement statement = session.connection().createStatement()) {
                for (String sql : session.statements().script(script(session))) {
                    statement.execute(sql);
                }
            }
            return VERSION;
        });
    }

    static void validate(Session session) throws SQLException {
        int found = version(session);
        if (found > VERSION) {
            throw new OutboxException(
                    "The outbox's tables have schema version " + found + ", and this release knows only" + " version "
                            + VERSION + "; deploy the release that migrated them");
        }
        if (found < VERSION) {
            throw new OutboxException("The outbox's tables are missing, and outbox.schema is validate; apply "
                    + script(session) + " from the outbox-jpa jar, or set outbox.schema=migrate");
        }
        try {
            session.call("schema-columns").run();
        } catch (SQLException e) {
            if (!isRefusal(e)) {
                throw e;
            }
            throw new OutboxException(
                    "The outbox's tables differ from " + script(session)
                            + " in the outbox-jpa jar; make them match it: " + e.getMessage(),
                    e);
        }
    }

    /** Whether the database understood and said no: SQL state class 42 is a missing object or a missing right. */
    static boolean isRefusal(SQLException e) {
        return String.valueOf(Dialect.original(e).getSQLState()).startsWith("42");
    }

    static String script(Session session) {
        return "META-INF/outbox/" + session.statements().dialect.id() + "/V" + VERSION + "__outbox.sql";
    }

    private static int version(Session session) throws SQLException {
        try {
            return session.call("schema-version").list(row -> row.integer(1)).get(0);
        } catch (SQLException e) {
            if (isRefusal(e)) {
                return 0;
            }
            throw e;
        }
    }
}
