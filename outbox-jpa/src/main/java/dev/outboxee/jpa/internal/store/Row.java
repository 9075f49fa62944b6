package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Columns count from 1. */
final class Row {
    private final ResultSet results;
    private final Dialect dialect;

    Row(ResultSet results, Dialect dialect) {
        this.results = results;
        this.dialect = dialect;
    }

    long number(int column) throws SQLException {
        return results.getLong(column);
    }

    long number(int column, long ifNull) throws SQLException {
        long value = results.getLong(column);
        return results.wasNull() ? ifNull : value;
    }

    boolean flag(int column) throws SQLException {
        return results.getBoolean(column);
    }

    int integer(int column) throws SQLException {
        return results.getInt(column);
    }

    String text(int column) throws SQLException {
        return results.getString(column);
    }

    @Nullable
    String textOrNull(int column) throws SQLException {
        return results.getString(column);
    }

    byte @Nullable [] bytes(int column) throws SQLException {
        return results.getBytes(column);
    }

    UUID uuid(int column) throws SQLException {
        return requireNonNull(uuidOrNull(column));
    }

    @Nullable
    UUID uuidOrNull(int column) throws SQLException {
        return dialect.uuid(results, column);
    }

    Instant instant(int column) throws SQLException {
        return requireNonNull(instantOrNull(column));
    }

    @Nullable
    Instant instantOrNull(int column) throws SQLException {
        return dialect.instant(results, column);
    }
}
