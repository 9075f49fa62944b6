package dev.outboxee.spi;

import dev.outboxee.OutboxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says for each event of a topic which way it goes, as in {@code on for tenant acme, on for 10%, shadow}. The first match counts. */
public final class ModeRule {
    public static final int BUCKETS = 10_000;
    public static final ModeRule ON = parse("The default", "on");

    /** The ways. */
    public enum Mode {
        OFF,
        SHADOW,
        ON
    }

    private record Clause(Mode mode, @Nullable String tenant, int buckets) {}

    private final List<Clause> clauses;

    private ModeRule(List<Clause> clauses) {
        this.clauses = clauses;
    }

    /** Reads a rule, or refuses it in a sentence that begins with the subject. */
    public static ModeRule parse(String subject, String text) {
        Pattern form = Pattern.compile(
                "(?i)(off|shadow|on)(?:\\s+for\\s+(?:tenant\\s+(.+)|(100|\\d{1,2}(?:\\.\\d{1,2})?)\\s*%))?");
        List<Clause> clauses = new ArrayList<>();
        String[] parts = text.split(",", -1);
        for (String part : parts) {
            Matcher clause = form.matcher(part.strip());
            boolean last = clauses.size() == parts.length - 1;
            if (text.length() > Text.MAX_NOTE
                    || !Text.storable(text)
                    || !clause.matches()
                    || last != (clause.group(2) == null && clause.group(3) == null)) {
                throw new OutboxException(subject + " is not a mode; write off, shadow or on, after any exceptions,"
                        + " as in \"on for tenant acme, on for 10%, shadow\"");
            }
            clauses.add(new Clause(
                    Mode.valueOf(clause.group(1).toUpperCase(Locale.ROOT)),
                    clause.group(2),
                    clause.group(3) == null
                            ? BUCKETS
                            : (int) Math.round(Double.parseDouble(clause.group(3)) * BUCKETS / 100)));
        }
        return new ModeRule(clauses);
    }

    /** A key is always in the same bucket, so raising a percentage only adds keys. An event without one is in the given bucket. */
    public Mode of(@Nullable String tenant, @Nullable String key, int keylessBucket) {
        long bucket = clauses.size() == 1
                ? 0
                : key == null ? keylessBucket : Lane.of(null, key).key() % BUCKETS;
        for (Clause clause : clauses) {
            if (bucket < clause.buckets()
                    && (clause.tenant() == null || clause.tenant().equals(tenant))) {
                return clause.mode();
            }
        }
        throw new AssertionError("The last clause takes everything");
    }
}
