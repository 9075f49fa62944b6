package dev.outboxee.jpa.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The named SQL statements and the migration scripts of one database, with the table prefix applied. */
final class Statements {
    static final String DEFAULT_PREFIX = "outbox_";

    private static final Pattern INCLUDE = Pattern.compile("<<([a-z-]+)>>");
    private static final Pattern OPTIONAL = Pattern.compile("(?s)\\{\\{(.*?)}}");
    private static final Pattern PARAMETER = Pattern.compile("(= ANY\\()?(?<!\\w):([a-z]+)(\\))?");

    /**
     * One round trip.
     *
     * @param text the SQL around the parameters: one piece more than there are parameters
     * @param takesColumns whether it takes each per-row parameter as a whole array
     */
    record Sql(List<String> text, List<Parameter> parameters, boolean takesColumns) {}

    /** A {@code :name} in a statement, and whether it stood as {@code = ANY(:name)}. */
    record Parameter(String name, boolean any) {}

    final Dialect dialect;
    private final String prefix;
    private final Map<String, List<String>> texts = new HashMap<>();
    private final Map<String, Sql> parsed = new ConcurrentHashMap<>();

    Statements(Dialect dialect, String prefix) {
        this.dialect = dialect;
        this.prefix = prefix;
        for (String file : List.of("common.sql", "admin.sql", "upkeep.sql", "adoption.sql", dialect.id() + ".sql")) {
            Pattern.compile("(?m)^-- name: ").splitAsStream(read(file)).forEach(section -> {
                String[] nameAndBody = section.split("\\R", 2);
                if (!section.isEmpty() && !section.startsWith("--")) {
                    texts.put(nameAndBody[0], split(nameAndBody[1]));
                }
            });
        }
        texts.replaceAll((name, trips) -> trips.stream()
                .map(sql -> INCLUDE.matcher(sql)
                        .replaceAll(part -> Matcher.quoteReplacement(
                                requireNonNull(texts.get(part.group(1))).get(0))))
                .toList());
    }

    boolean has(String name) {
        return texts.containsKey(name);
    }

    /** The round trips of that name, with the optional parts whose parameters are given; none if this database has no such step. */
    List<Sql> named(String name, Predicate<String> given) {
        List<Sql> trips = new ArrayList<>(1);
        for (String text : texts.getOrDefault(name, List.of())) {
            String chosen = !text.contains("{{")
                    ? text
                    : OPTIONAL.matcher(text)
                            .replaceAll(part -> PARAMETER
                                            .matcher(part.group(1))
                                            .results()
                                            .allMatch(parameter -> given.test(parameter.group(2)))
                                    ? "$1"
                                    : "");
            trips.add(parsed.computeIfAbsent(chosen, Statements::parse));
        }
        return trips;
    }

    List<String> script(String resource) {
        return split(read("/" + resource));
    }

    /** A semicolon at the end of a line ends a round trip. */
    private static List<String> split(String sql) {
        return Pattern.compile("(?m);$")
                .splitAsStream(sql.replaceAll("(?m)^\\s*--.*$", ""))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    private static Sql parse(String sql) {
        List<String> text = new ArrayList<>();
        List<Parameter> parameters = new ArrayList<>();
        Matcher parameter = PARAMETER.matcher(sql);
        int from = 0;
        while (parameter.find()) {
            boolean any = parameter.group(1) != null;
            text.add(sql.substring(from, parameter.start()));
            parameters.add(new Parameter(parameter.group(2), any));
            from = any ? parameter.end() : parameter.end(2);
        }
        text.add(sql.substring(from));
        return new Sql(text, parameters, sql.contains("unnest(:"));
    }

    private String read(String resource) {
        try (InputStream in = requireNonNull(Statements.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8).replace(DEFAULT_PREFIX, prefix);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
