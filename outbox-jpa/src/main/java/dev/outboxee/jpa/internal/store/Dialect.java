package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The supported databases, and how their drivers take ids and times. */
enum Dialect {
    POSTGRESQL,
    H2,
    MARIADB;

    static Dialect of(DatabaseMetaData database) throws SQLException {
        return of(
                database.getDatabaseProductName(),
                database.getDatabaseMajorVersion(),
                database.getDatabaseMinorVersion());
    }

    static Dialect of(String product, int major, int minor) {
        int version = major * 100 + minor;
        if (product.equals("PostgreSQL") && version >= 1200) {
            return POSTGRESQL;
        }
        if (product.equals("H2") && version >= 202) {
            return H2;
        }
        if (product.equals("MariaDB") && version >= 1006) {
            return MARIADB;
        }
        throw new OutboxException("The outbox's data source is " + product + " " + major + "." + minor
                + ", which is not supported; use PostgreSQL 12, MariaDB 10.6 (with its own driver), H2 2.2 or a later"
                + " version of one, or name another data source in outbox.datasource");
    }

    /** Whether an insert met an existing key. */
    static boolean isDuplicate(SQLException e) {
        return "23505".equals(original(e).getSQLState()) || original(e).getErrorCode() == 1062;
    }

    /** Some pools wrap the driver's exception in one that has no state. */
    static SQLException original(SQLException e) {
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql && sql.getSQLState() != null) {
                return sql;
            }
        }
        return e;
    }

    /** The name of the database's SQL file and migration folder. */
    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The value as the driver takes it. */
    @Nullable
    Object toJdbc(@Nullable Object value) {
        if (value instanceof Instant time) {
            // Drivers round to microseconds, some up and some down.
            OffsetDateTime utc = time.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
            return this == MARIADB ? utc.toLocalDateTime() : utc;
        }
        return this == MARIADB && value instanceof UUID ? value.toString() : value;
    }

    @Nullable
    Instant instant(ResultSet row, int column) throws SQLException {
        if (this == MARIADB) {
            LocalDateTime time = row.getObject(column, LocalDateTime.class);
            return time == null ? null : time.toInstant(ZoneOffset.UTC);
        }
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    @Nullable
    UUID uuid(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        return value instanceof String text ? UUID.fromString(text) : (UUID) value;
    }
}
