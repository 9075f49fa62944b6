package dev.outboxee.admin;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.TopicPattern;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Which deliveries to find: those that meet every condition. Each method returns a changed copy. */
public final class Filter {
    private static final Filter ALL = new Filter(Map.of());

    private final Map<String, String> conditions;

    private Filter(Map<String, String> conditions) {
        this.conditions = conditions;
    }

    /** Matches every delivery. */
    public static Filter all() {
        return ALL;
    }

    /** Adds a condition that is given as text, under the name of its method here. */
    public Filter where(String name, String value) {
        String text = value.strip();
        return switch (name) {
            case "eventId" -> eventId(EventIds.parse(text));
            case "key" -> key(value);
            case "tenant" -> tenant(value);
            case "topic" -> topic(text);
            case "destination" -> destination(text);
            case "status" -> status(Status.of(text));
            case "error" -> error(text);
            case "errorGroup" -> errorGroup(text);
            case "since" -> since(time(name, text));
            case "until" -> until(time(name, text));
            default ->
                throw new OutboxException("A filter has no condition named " + Text.note(name)
                        + "; use eventId, key, tenant, topic, destination, status, error, errorGroup, since or until");
        };
    }

    /** The deliveries of one event. */
    public Filter eventId(UUID eventId) {
        return with("eventId", eventId.toString());
    }

    /** Exactly this key, in any tenant. */
    public Filter key(String key) {
        return with("key", key);
    }

    /** Exactly this tenant. */
    public Filter tenant(String tenant) {
        return with("tenant", tenant);
    }

    /** A topic, or a pattern such as {@code order.*}. */
    public Filter topic(String topic) {
        Set<String> patterns = TopicPattern.parseAll("The filter's topic", topic);
        if (patterns.size() > 1) {
            throw new OutboxException("The filter's topic is a list; give one topic or pattern");
        }
        return with("topic", patterns.iterator().next());
    }

    /** A destination, or {@code webhook:*} for all registered webhooks, or {@code unrouted:*} for what nothing takes. */
    public Filter destination(String destination) {
        Text.destination(destination.replaceFirst(":\\*$", ""));
        return with("destination", destination);
    }

    /** One status. */
    public Filter status(Status status) {
        return with("status", status.toString());
    }

    /** Text in the last error, in any letter case. */
    public Filter error(String text) {
        return with("error", text);
    }

    /** The {@link ErrorGroup#id() id} of a group of errors. */
    public Filter errorGroup(String id) {
        if (!id.matches("[0-9a-f]{16}")) {
            throw new OutboxException(
                    "The filter's errorGroup is not the id of a group, which has 16 hexadecimal digits");
        }
        return with("errorGroup", id);
    }

    /** Fired at or after that millisecond. */
    public Filter since(Instant time) {
        return with("since", time.toString());
    }

    /** Fired before that millisecond. */
    public Filter until(Instant time) {
        return with("until", time.toString());
    }

    /** The conditions, as {@link #where} takes them. */
    public Map<String, String> conditions() {
        return conditions;
    }

    private Filter with(String name, String value) {
        if (value.length() > Text.MAX_NOTE || !Text.storable(value)) {
            throw new OutboxException("The filter's " + name + " has more than " + Text.MAX_NOTE
                    + " characters, a NUL or half a surrogate pair, which nothing stored has");
        }
        Map<String, String> changed = new TreeMap<>(conditions);
        changed.put(name, value);
        return new Filter(Collections.unmodifiableMap(changed));
    }

    /** Reads a moment as {@link #where} does. The name is for the error. */
    public static Instant time(String name, String text) {
        try {
            // People put a space before the time, and a query string turns an offset's plus into one.
            return OffsetDateTime.parse(text.replaceFirst("^(.{10}) ", "$1T").replace(' ', '+'))
                    .toInstant();
        } catch (DateTimeException e) {
            throw new OutboxException(
                    "The value of " + name
                            + " is not one moment; write a date, a time and a zone, such as 2030-01-31T14:00Z",
                    e);
        }
    }
}
