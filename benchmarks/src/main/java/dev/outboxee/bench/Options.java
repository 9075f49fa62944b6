package dev.outboxee.bench;

import dev.outboxee.support.Vendor;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The {@code name=value} arguments. */
record Options(Map<String, String> values) {
    static final Set<String> NAMES =
            Set.of("database", "events", "keys", "payload", "runs", "warm-ups", "minutes", "jvm", "peers");

    Options {
        if (!NAMES.containsAll(values.keySet())) {
            throw new IllegalArgumentException("The options are " + new TreeSet<>(NAMES) + ", not " + values.keySet());
        }
    }

    Vendor database() {
        return Vendor.valueOf(values.getOrDefault("database", "postgresql").toUpperCase(Locale.ROOT));
    }

    int events(int fallback) {
        return number("events", fallback);
    }

    /** The peers' SQL and tunings are for PostgreSQL. */
    boolean peers() {
        return database() == Vendor.POSTGRESQL && !"false".equals(values.get("peers"));
    }

    int keys() {
        return number("keys", 1000);
    }

    int payload() {
        return number("payload", 300);
    }

    int warmUps(int fallback) {
        return number("warm-ups", fallback);
    }

    int minutes() {
        return number("minutes", 20);
    }

    int runs() {
        return number("runs", 5);
    }

    /** More options for the server's JVM, such as a flight recording. */
    String[] jvm() {
        return values.getOrDefault("jvm", "").split(" ", -1);
    }

    private int number(String name, int fallback) {
        return values.containsKey(name) ? Integer.parseInt(values.get(name)) : fallback;
    }
}
