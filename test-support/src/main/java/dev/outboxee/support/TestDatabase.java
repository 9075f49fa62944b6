package dev.outboxee.support;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;

/** An empty database of its own, dropped on close. A missing server is an error, never a reason to skip. */
public final class TestDatabase implements AutoCloseable {
    private final Vendor vendor;
    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final HikariDataSource pool = new HikariDataSource();

    public TestDatabase(Vendor vendor) {
        this.vendor = vendor;
        if (vendor != Vendor.H2) {
            administer("CREATE DATABASE " + name);
        }
        pool.setJdbcUrl(url());
        pool.setUsername(vendor.user);
        pool.setMinimumIdle(0);
        pool.setMaximumPoolSize(24);
    }

    public Vendor vendor() {
        return vendor;
    }

    public String url() {
        return vendor.url(name);
    }

    public DataSource dataSource() {
        return pool;
    }

    /** The variables that point {@code server.xml} at this database. On H2 the server gets a database of its own. */
    public Map<String, String> serverVariables() {
        return vendor.serverVariables(url());
    }

    public void execute(String sql, Object... parameters) {
        Queries.execute(pool, sql, parameters);
    }

    /** The first column of each row, as text. */
    public List<String> column(String sql, Object... parameters) {
        return Queries.column(pool, sql, parameters);
    }

    public long number(String sql, Object... parameters) {
        return Queries.number(pool, sql, parameters);
    }

    @Override
    public void close() {
        pool.close();
        administer(
                switch (vendor) {
                    case H2 -> "SHUTDOWN";
                    case POSTGRESQL -> "DROP DATABASE " + name + " WITH (FORCE)";
                    case MARIADB -> "DROP DATABASE " + name;
                });
    }

    private void administer(String sql) {
        String database =
                switch (vendor) {
                    case H2 -> name;
                    case POSTGRESQL -> "postgres";
                    case MARIADB -> "";
                };
        try (Connection connection = DriverManager.getConnection(vendor.url(database), vendor.user, "");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(
                    "Cannot use " + vendor.id() + "; start it with: scripts/database " + vendor.id() + " start", e);
        }
    }
}
