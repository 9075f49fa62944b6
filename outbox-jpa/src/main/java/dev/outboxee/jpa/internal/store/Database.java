package dev.outboxee.jpa.internal.store;

import dev.outboxee.spi.StoreUnavailable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Lends connections from the data source, one short piece of work at a time. */
final class Database {
    private static final Duration LONGEST_FREEZE = Duration.ofSeconds(5);

    /** Work on a connection. */
    interface Work<T> {
        T run(Session session) throws SQLException;
    }

    private final DataSource source;
    private final String prefix;
    private final UnaryOperator<Instant> clock;
    private volatile @Nullable Statements statements;

    Database(DataSource source, String prefix, UnaryOperator<Instant> clock) {
        this.source = source;
        this.clock = clock;
        this.prefix = prefix;
    }

    UnaryOperator<Instant> clock() {
        return clock;
    }

    Session session(Connection connection) throws SQLException {
        Statements known = statements;
        if (known == null) {
            known = new Statements(Dialect.of(connection.getMetaData()), prefix);
            statements = known;
        }
        return new Session(connection, known, clock);
    }

    /** Runs work in which each statement commits by itself. */
    <T> T direct(Work<T> work) {
        try (Connection connection = source.getConnection()) {
            // Some pools hand out connections with auto-commit off. Each puts its own default back.
            connection.setAutoCommit(true);
            return work.run(session(connection));
        } catch (SQLException e) {
            throw new StoreUnavailable("The outbox cannot use its database: " + e.getMessage(), e);
        }
    }

    <T> T transaction(Work<T> work) {
        return transaction(LONGEST_FREEZE, work);
    }

    /** Runs a READ COMMITTED transaction, which the database ends if this node goes silent for about that long. */
    <T> T transaction(Duration silence, Work<T> work) {
        long seconds = Math.max(1, Math.min(silence.toSeconds(), LONGEST_FREEZE.toSeconds()));
        return direct(session -> atomically(session, ignored -> {
            session.call("begin").with("seconds", seconds).run();
            try {
                return work.run(session);
            } finally {
                session.call("end").run();
            }
        }));
    }

    /** Runs reads whose plans depend on their values, and which lock nothing. */
    <T> T inquiry(Work<T> work) {
        return direct(session -> !session.call("begin-inquiry").exists()
                ? work.run(session)
                : atomically(session, ignored -> {
                    session.call("begin-inquiry").run();
                    return work.run(session);
                }));
    }

    static <T> T atomically(Session session, Work<T> work) throws SQLException {
        Connection connection = session.connection();
        connection.setAutoCommit(false);
        try {
            T result = work.run(session);
            connection.commit();
            connection.setAutoCommit(true);
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            try {
                connection.rollback();
                connection.setAutoCommit(true);
            } catch (SQLException broken) {
                e.addSuppressed(broken);
            }
            throw e;
        }
    }
}
