package dev.outboxee.support;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The databases that tests can run on. {@code scripts/database} starts the two that need a server. */
public enum Vendor {
    H2("org.h2.jdbcx.JdbcDataSource", "sa"),
    POSTGRESQL("org.postgresql.ds.PGSimpleDataSource", "outbox"),
    MARIADB("org.mariadb.jdbc.MariaDbDataSource", "root");

    private final String dataSourceClass;
    final String user;

    Vendor(String dataSourceClass, String user) {
        this.dataSourceClass = dataSourceClass;
        this.user = user;
    }

    /** H2, and those that the build's profiles ask for. */
    public static List<Vendor> requested() {
        return Arrays.stream(values())
                .filter(vendor -> vendor == H2 || Boolean.getBoolean("test." + vendor.id()))
                .toList();
    }

    /** The one database of this run of the container tests. */
    public static Vendor current() {
        return valueOf(System.getProperty("test.database", "h2").toUpperCase(Locale.ROOT));
    }

    /** The name that profiles, scripts and JDBC URLs use. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    Map<String, String> serverVariables(String url) {
        return Map.of("db.class", dataSourceClass, "db.url", url, "db.user", user);
    }

    String url(String database) {
        return switch (this) {
            case H2 -> "jdbc:h2:mem:" + database + ";DB_CLOSE_DELAY=-1";
            case POSTGRESQL -> serverUrl("54329", database);
            case MARIADB -> serverUrl("33069", database);
        };
    }

    private String serverUrl(String defaultPort, String database) {
        String port = System.getenv().getOrDefault("OUTBOX_" + name() + "_PORT", defaultPort);
        return "jdbc:" + id() + "://127.0.0.1:" + port + "/" + database;
    }
}
