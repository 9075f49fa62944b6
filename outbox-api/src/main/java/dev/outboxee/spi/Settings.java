package dev.outboxee.spi;

import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code outbox.} settings strictly. Values arrive as text because MicroProfile Config's own converters guess:
 * they read a mistyped boolean as false.
 */
public final class Settings {
    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,12})\\s*([a-z]*)");
    private static final Pattern RATE = Pattern.compile("(\\d{1,9})\\s*/\\s*(\\d*)\\s*([a-z]+)");
    private static final Duration LONGEST = Duration.ofDays(3650);
    private static final Map<String, ChronoUnit> TIME_UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "min", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);
    private static final Map<String, Long> SIZE_UNITS =
            Map.of("", 1L, "b", 1L, "kb", 1000L, "kib", 1L << 10, "mb", 1_000_000L, "mib", 1L << 20);

    private final Function<String, Optional<String>> source;
    private final @Nullable String destination;

    public Settings(Function<String, Optional<String>> source) {
        this(source, null);
    }

    private Settings(Function<String, Optional<String>> source, @Nullable String destination) {
        this.source = source;
        this.destination = destination;
    }

    /** A view in which {@code outbox.destination.<name>.<setting>} comes before {@code outbox.<setting>}. */
    public Settings of(String destination) {
        return new Settings(source, destination);
    }

    /** The full key that decides a setting, for messages. */
    public String key(String setting) {
        return overrides(setting) ? ownKey(setting) : "outbox." + setting;
    }

    /** Whether this view's destination has its own value. */
    public boolean overrides(String setting) {
        return destination != null && lookUp(ownKey(setting)).isPresent();
    }

    public Optional<String> text(String setting) {
        return lookUp(key(setting));
    }

    /** A setting that a destination does not inherit. */
    public Optional<String> own(String setting) {
        return overrides(setting) ? text(setting) : Optional.empty();
    }

    public boolean flag(String setting, boolean fallback) {
        return choice(setting, String.valueOf(fallback), "true", "false").equals("true");
    }

    public String choice(String setting, String fallback, String... choices) {
        String value = lowerCase(setting).orElse(fallback);
        if (!Arrays.asList(choices).contains(value)) {
            throw refusal(setting, "is not a choice; write " + String.join(" or ", choices));
        }
        return value;
    }

    public int count(String setting, int fallback, int max) {
        return (int) quantity(setting, fallback, Map.of("", 1L), max, "a whole number from 1 to " + max);
    }

    public long bytes(String setting, long fallback, int maxMebibytes) {
        String expected = "a size from 1B to " + maxMebibytes + "MiB, such as 512KiB or 4MiB";
        return quantity(setting, fallback, SIZE_UNITS, (long) maxMebibytes << 20, expected);
    }

    /** The most bytes of JSON in an event. */
    public long maxPayload() {
        return bytes("max-payload-size", 1 << 20, 256);
    }

    public Duration duration(String setting, Duration fallback, Duration min) {
        Duration value =
                lowerCase(setting).map(text -> parseDuration(setting, text)).orElse(fallback);
        if (value.compareTo(min) < 0 || value.compareTo(LONGEST) > 0) {
            throw refusal(setting, "is out of range; write a duration from " + format(min) + " to " + format(LONGEST));
        }
        return value;
    }

    /** A rate such as {@code 100/s} or {@code 5/10m}; null for {@code none}, which is the default. */
    public @Nullable Rate rate(String setting) {
        String text = lowerCase(setting).orElse("none");
        if (text.equals("none")) {
            return null;
        }
        Matcher rate = RATE.matcher(text);
        if (rate.matches() && TIME_UNITS.containsKey(rate.group(3))) {
            long permits = Long.parseLong(rate.group(1));
            Duration period = parseDuration(setting, (rate.group(2).isEmpty() ? "1" : rate.group(2)) + rate.group(3));
            if (permits > 0 && !period.isZero() && period.compareTo(LONGEST) <= 0) {
                return new Rate(permits, period);
            }
        }
        throw refusal(setting, "is not a rate; write a count and a period, such as 100/s or 5/10m, or none");
    }

    /** An error that names the key and its value, followed by the complaint. */
    public OutboxException refusal(String setting, String complaint) {
        return new OutboxException(key(setting) + " (" + text(setting).orElse("not set") + ") " + complaint);
    }

    /** Writes a duration as a setting would give it. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        for (String unit : List.of("d", "h", "m", "s")) {
            long size = requireNonNull(TIME_UNITS.get(unit)).getDuration().toMillis();
            if (millis >= size && millis % size == 0) {
                return millis / size + unit;
            }
        }
        return millis + "ms";
    }

    private long quantity(String setting, long fallback, Map<String, Long> units, long max, String expected) {
        Optional<String> text = lowerCase(setting);
        if (text.isEmpty()) {
            return fallback;
        }
        Matcher quantity = QUANTITY.matcher(text.get());
        long value =
                quantity.matches() ? Long.parseLong(quantity.group(1)) * units.getOrDefault(quantity.group(2), 0L) : 0;
        if (value < 1 || value > max) {
            throw refusal(setting, "is not valid; write " + expected);
        }
        return value;
    }

    private Duration parseDuration(String setting, String text) {
        Matcher quantity = QUANTITY.matcher(text);
        ChronoUnit unit = quantity.matches() ? TIME_UNITS.get(quantity.group(2)) : null;
        try {
            return unit == null ? Duration.parse(text) : Duration.of(Long.parseLong(quantity.group(1)), unit);
        } catch (DateTimeException e) {
            throw refusal(
                    setting,
                    "is not a duration; write a whole number and a unit (500ms, 30s, 5m, 2h, 7d) or ISO-8601 (PT1.5S)");
        }
    }

    private String ownKey(String setting) {
        return "outbox.destination." + destination + "." + setting;
    }

    private Optional<String> lowerCase(String setting) {
        return text(setting).map(text -> text.toLowerCase(Locale.ROOT));
    }

    private Optional<String> lookUp(String key) {
        return source.apply(key).map(String::strip).filter(text -> !text.isEmpty());
    }
}
