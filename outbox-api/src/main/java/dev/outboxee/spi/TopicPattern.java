package dev.outboxee.spi;

import dev.outboxee.OutboxException;
import java.util.Set;
import java.util.TreeSet;

/** A topic, {@code order.*} for those that begin with {@code order.}, or {@code *} for all. Each is a range of names. */
public record TopicPattern(String text) {
    /** Sorts after every character of a topic. */
    private static final String AFTER_ALL = "~";

    /** Reads a list with commas or spaces, or refuses it in a sentence that begins with the subject. */
    public static Set<String> parseAll(String subject, String list) {
        Set<String> patterns = new TreeSet<>(Text.list(list));
        if (patterns.isEmpty()) {
            throw new OutboxException(subject + " is empty; list topics or patterns, such as order.placed or order.*");
        }
        for (String pattern : patterns) {
            String stem = pattern.replaceFirst("\\.\\*$", ".x");
            if (!pattern.equals("*") && stem.contains("*")) {
                throw new OutboxException(subject + " has the pattern " + pattern
                        + "; write * alone, or last and after a dot, as in order.*");
            }
            if (!pattern.equals("*")) {
                Text.name("A topic in " + subject, stem, Text.MAX_TOPIC);
            }
        }
        return patterns;
    }

    public String first() {
        return text.replace("*", "");
    }

    public String last() {
        return text.replace("*", AFTER_ALL);
    }

    public boolean matches(String topic) {
        return text.endsWith("*") ? topic.regionMatches(0, text, 0, text.length() - 1) : topic.equals(text);
    }

    public boolean overlaps(TopicPattern other) {
        return first().compareTo(other.last()) <= 0 && other.first().compareTo(last()) <= 0;
    }
}
