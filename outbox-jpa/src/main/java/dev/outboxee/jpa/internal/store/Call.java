package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Statements.Parameter;
import dev.outboxee.jpa.internal.store.Statements.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One use of a named statement: give its parameters, then run it. */
final class Call {

    /** Makes a value of the current row. */
    interface Reader<T> {
        T read(Row row) throws SQLException;
    }

    /** The type of a list's elements. */
    enum Of {
        BIGINT,
        BOOLEAN,
        INTEGER,
        UUID,
        VARCHAR,
        TIMESTAMPTZ
    }

    private record Values(Of type, List<@Nullable Object> elements) {}

    /** H2 compares each row that it finds with all of a parameter's elements, and looks it up only among literals. */
    private static final int LONG_LIST = 32;

    private final Connection connection;
    private final Dialect dialect;
    private final String name;
    private final Statements statements;
    private final Map<String, @Nullable Object> arguments = new HashMap<>();

    Call(Connection connection, Statements statements, String name) {
        this.connection = connection;
        this.dialect = statements.dialect;
        this.name = name;
        this.statements = statements;
    }

    /** Whether this database has the statement. */
    boolean exists() {
        return statements.has(name);
    }

    Call with(String parameter, @Nullable Object value) {
        arguments.put(parameter, value);
        return this;
    }

    Call with(String parameter, Of type, Collection<?> values) {
        return with(parameter, type, values, value -> value);
    }

    <T> Call with(String parameter, Of type, Collection<T> rows, Function<T, @Nullable Object> column) {
        List<@Nullable Object> elements = new ArrayList<>(rows.size());
        for (T row : rows) {
            elements.add(dialect.toJdbc(column.apply(row)));
        }
        return with(parameter, new Values(type, elements));
    }

    <T> List<T> list(Reader<T> reader) throws SQLException {
        try (PreparedStatement statement = prepare(trips().get(0));
                ResultSet results = statement.executeQuery()) {
            List<T> values = new ArrayList<>();
            Row row = new Row(results, dialect);
            while (results.next()) {
                values.add(reader.read(row));
            }
            return values;
        }
    }

    <T> Optional<T> first(Reader<T> reader) throws SQLException {
        return list(reader).stream().findFirst();
    }

    <K, V> Map<K, V> map(Reader<K> key, Reader<V> value) throws SQLException {
        Map<K, V> map = new HashMap<>();
        list(row -> Map.entry(key.read(row), value.read(row)))
                .forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return map;
    }

    /** Runs the statement, if this database has it, and ignores the result. */
    void run() throws SQLException {
        for (Sql sql : trips()) {
            try (PreparedStatement statement = prepare(sql)) {
                statement.execute();
            }
        }
    }

    /** Changes exactly that many rows, or fails so that the transaction is rolled back. */
    void change(int expected) throws SQLException {
        if (expected > 0) {
            expect(expected, count());
        }
    }

    /** Runs the statement, and counts the changed rows. */
    int count() throws SQLException {
        try (PreparedStatement statement = prepare(trips().get(0))) {
            return statement.executeUpdate();
        }
    }

    /** Runs an insert, and returns false if the row is already there. On PostgreSQL that ends an open transaction. */
    boolean insertIfAbsent() throws SQLException {
        try {
            return count() == 1;
        } catch (SQLException e) {
            if (Dialect.isDuplicate(e)) {
                return false;
            }
            throw e;
        }
    }

    /** As {@link #change}, for a statement that is written for one row and given its parameters as lists. */
    void changeEach(int rows) throws SQLException {
        expect(rows, forEach(rows));
    }

    /** Runs a statement that is written for one row on every element of its lists, and counts the changed rows. */
    int forEach(int rows) throws SQLException {
        if (rows == 0) {
            return 0;
        }
        Sql sql = trips().get(0);
        if (sql.takesColumns()) {
            return count();
        }
        try (PreparedStatement statement = connection.prepareStatement(String.join("?", sql.text()))) {
            for (int row = 0; row < rows; row++) {
                int index = 1;
                for (Parameter parameter : sql.parameters()) {
                    Object value = argument(parameter);
                    statement.setObject(
                            index++,
                            value instanceof Values values ? values.elements().get(row) : value);
                }
                statement.addBatch();
            }
            return Arrays.stream(statement.executeBatch())
                    .map(count -> count == Statement.SUCCESS_NO_INFO ? 1 : count)
                    .sum();
        }
    }

    private List<Sql> trips() {
        return statements.named(name, parameter -> arguments.get(parameter) != null);
    }

    private void expect(int expected, int changed) throws SQLException {
        if (changed != expected) {
            throw new SQLException("Statement " + name + " changed " + changed + " rows instead of " + expected);
        }
    }

    private PreparedStatement prepare(Sql sql) throws SQLException {
        StringBuilder text = new StringBuilder(sql.text().get(0));
        List<@Nullable Object> values = new ArrayList<>();
        int piece = 1;
        for (Parameter parameter : sql.parameters()) {
            Object value = argument(parameter);
            if (value instanceof Values list && parameter.any() && dialect == Dialect.MARIADB) {
                text.append("IN (").append("?,".repeat(list.elements().size())).append("NULL)");
                values.addAll(list.elements());
            } else if (value instanceof Values list
                    && parameter.any()
                    && dialect == Dialect.H2
                    && list.elements().size() > LONG_LIST
                    && (list.type() == Of.UUID || list.type() == Of.BIGINT)) {
                text.append(list.elements().stream()
                        .map(id -> id instanceof UUID ? "UUID '" + id + "'" : String.valueOf((Long) id))
                        .collect(Collectors.joining(",", "IN (", ")")));
            } else {
                text.append(parameter.any() ? "= ANY(?)" : "?");
                values.add(value instanceof Values list ? array(list) : value);
            }
            text.append(sql.text().get(piece++));
        }
        PreparedStatement statement = connection.prepareStatement(text.toString());
        try {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            return statement;
        } catch (SQLException e) {
            statement.close();
            throw e;
        }
    }

    private Object array(Values list) throws SQLException {
        return dialect == Dialect.MARIADB
                ? list.elements().stream().map(id -> "\"" + id + "\"").collect(Collectors.joining(",", "[", "]"))
                : connection.createArrayOf(
                        list.type().name().toLowerCase(Locale.ROOT),
                        list.elements().toArray());
    }

    private @Nullable Object argument(Parameter parameter) {
        if (!arguments.containsKey(parameter.name())) {
            throw new IllegalStateException("Statement " + name + " was not given :" + parameter.name());
        }
        return dialect.toJdbc(arguments.get(parameter.name()));
    }
}
