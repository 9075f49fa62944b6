package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.JsonText;
import dev.outboxee.spi.Text;
import jakarta.json.Json;
import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides the sensitive parts of one stored event. The event's row lists them, one a line: {@code key}, {@code tenant}, {@code
 * header <name>}, and paths in lower case such as {@code $/items/*}{@code /card}.
 *
 * <p>A mask names the place that it came from, so an edit can reorder a list and each item keeps its own value.
 */
public final class Masks {
    public static final String KEY = "key";
    public static final String TENANT = "tenant";
    public static final String HEADER = "header ";
    public static final String ROOT = "$";

    static final String MASK = "[masked]";
    static final String ERASED = "[erased]";
    private static final String OPENING = "[masked ";

    /** Shorter values are in nearly any text by chance. */
    private static final int SHORTEST = 3;

    private static final int DEEPEST = 200;

    /** Gives the value to put at a place. */
    private interface Change {
        JsonValue apply(String place, JsonValue value, boolean sensitive);
    }

    private final Set<String> lines;
    private final List<List<String>> paths;
    private final String payload;
    private final Map<String, JsonValue> hidden = new HashMap<>();
    private final Set<String> secrets =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(text -> text));
    private final @Nullable JsonValue masked;

    Masks(@Nullable String stored, String payload) {
        this.lines = stored == null ? Set.of() : stored.lines().collect(Collectors.toSet());
        this.paths = lines.stream()
                .filter(line -> line.startsWith(ROOT))
                .map(line -> List.of(line.split("/", -1)))
                .toList();
        this.payload = payload;
        JsonValue parsed = parse(payload);
        this.masked = parsed == null
                ? null
                : rewrite(parsed, (place, value, sensitive) -> {
                    if (!sensitive
                            || value.getValueType() == JsonValue.ValueType.NULL
                            || text(value).equals(ERASED)) {
                        return value;
                    }
                    hidden.put(OPENING + place + "]", value);
                    leaves(value).forEach(this::remember);
                    return JsonText.JSON.createValue(OPENING + place + "]");
                });
    }

    /** A property's name as part of a path, escaped as in a JSON pointer. */
    public static String step(String name) {
        return "/" + Json.encodePointer(name);
    }

    /** A payload that is not JSON cannot be masked in part. */
    String payload() {
        return masked != null ? JsonText.indented(masked) : paths.isEmpty() ? payload : MASK;
    }

    /** The payload as timed erasure leaves it. */
    String erasedPayload() {
        return masked == null
                ? "{}"
                : rewrite(
                                masked,
                                (place, value, sensitive) ->
                                        hidden.containsKey(text(value)) ? JsonText.JSON.createValue(ERASED) : value)
                        .toString();
    }

    /** A key, a tenant or a header as it may be shown. If it is sensitive, it is from now on scrubbed from text too. */
    @Nullable
    String label(String name, @Nullable String value) {
        if (value == null || !lines.contains(name)) {
            return value;
        }
        remember(value);
        return MASK;
    }

    boolean hides(String label) {
        return lines.contains(label);
    }

    /** Masks the sensitive values that an error, a receipt or a reason quotes. */
    String scrub(String text) {
        String clean = text;
        for (String secret : secrets) {
            clean = clean.replace(secret, "\0");
            // A note that was cut to size may end in the first part of one.
            int start = text.length() < Text.MAX_NOTE
                    ? -1
                    : clean.indexOf(secret.substring(0, Math.min(secret.length(), 12)));
            if (start >= 0 && secret.startsWith(clean.substring(start))) {
                clean = clean.substring(0, start) + "\0";
            }
        }
        return clean.replace("\0", MASK);
    }

    /** Puts the hidden values back into an edited payload. */
    JsonValue restore(JsonValue edited) {
        return rewrite(shallow(edited), (place, value, sensitive) -> {
            JsonValue original = hidden.get(text(value));
            if (original != null && sensitive) {
                return original;
            }
            if (leaves(value).anyMatch(leaf -> leaf.contains(OPENING + ROOT))) {
                throw new OutboxException("The edit has a mask at " + Text.note(place) + " that "
                        + (original == null ? "was changed" : "is not in a sensitive field")
                        + "; leave each mask as it was shown, or replace all of it with a new value");
            }
            return value;
        });
    }

    /** The places where an edit differs from the payload, without their values. */
    List<String> changes(JsonValue edited) {
        Map<String, JsonValue> before = places(requireNonNullElse(parse(payload), JsonValue.NULL));
        Map<String, JsonValue> after = places(edited);
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(place -> !Objects.equals(before.get(place), after.get(place)))
                .sorted()
                .toList();
    }

    private Map<String, JsonValue> places(JsonValue root) {
        Map<String, JsonValue> places = new HashMap<>();
        rewrite(root, (place, value, sensitive) -> {
            places.put(place, value);
            return value;
        });
        return places;
    }

    private JsonValue rewrite(JsonValue root, Change change) {
        return rewrite(root, ROOT, 1, paths, change);
    }

    /** Changes each sensitive value as a whole, and each other value that has no parts. */
    private static JsonValue rewrite(JsonValue value, String place, int depth, List<List<String>> open, Change change) {
        if (depth > DEEPEST) {
            throw new OutboxException("The payload is nested more than " + DEEPEST + " deep");
        }
        boolean sensitive = open.stream().anyMatch(path -> path.size() == depth);
        if (!sensitive && value instanceof JsonObject object) {
            JsonObjectBuilder copy = JsonText.JSON.createObjectBuilder();
            object.forEach((name, member) ->
                    copy.add(name, rewrite(member, place + step(name), depth + 1, through(open, depth, name), change)));
            return copy.build();
        }
        if (!sensitive && value instanceof JsonArray array) {
            JsonArrayBuilder copy = JsonText.JSON.createArrayBuilder();
            for (int i = 0; i < array.size(); i++) {
                copy.add(rewrite(array.get(i), place + "/" + i, depth + 1, through(open, depth, "*"), change));
            }
            return copy.build();
        }
        return change.apply(place, value, sensitive);
    }

    private static List<List<String>> through(List<List<String>> open, int depth, String name) {
        String step = Json.encodePointer(name).toLowerCase(Locale.ROOT);
        return open.stream()
                .filter(path -> path.get(depth).equals("*") || path.get(depth).equals(step))
                .toList();
    }

    private void remember(String secret) {
        if (secret.length() >= SHORTEST) {
            secrets.add(secret);
        }
    }

    private static Stream<String> leaves(JsonValue value) {
        return switch (value.getValueType()) {
            case OBJECT -> value.asJsonObject().values().stream().flatMap(Masks::leaves);
            case ARRAY -> value.asJsonArray().stream().flatMap(Masks::leaves);
            case STRING -> Stream.of(text(value));
            case NUMBER -> Stream.of(value.toString());
            default -> Stream.empty();
        };
    }

    private static String text(JsonValue value) {
        return value instanceof JsonString string ? string.getString() : "";
    }

    /** Null if it is not JSON, or too deep to walk. */
    private static @Nullable JsonValue parse(String payload) {
        try {
            return shallow(JsonText.parse("The payload", payload));
        } catch (OutboxException e) {
            return null;
        }
    }

    private static JsonValue shallow(JsonValue root) {
        return rewrite(root, ROOT, 1, List.of(), (place, value, sensitive) -> value);
    }
}
