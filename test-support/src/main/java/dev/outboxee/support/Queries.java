package dev.outboxee.support;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** One-line SQL for tests that look into the tables, inside a server or outside. */
public final class Queries {

    private Queries() {}

    public static void execute(DataSource source, String sql, Object... parameters) {
        run(source, sql, parameters, new ArrayList<>());
    }

    /** The first column of each row, as text; SQL's NULL reads as {@code "null"}. */
    public static List<String> column(DataSource source, String sql, Object... parameters) {
        List<String> values = new ArrayList<>();
        run(source, sql, parameters, values);
        return values;
    }

    public static long number(DataSource source, String sql, Object... parameters) {
        return Long.parseLong(column(source, sql, parameters).get(0));
    }

    private static void run(DataSource source, String sql, Object[] parameters, List<String> values) {
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            if (statement.execute()) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        values.add(String.valueOf(rows.getString(1)));
                    }
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }
}
