package dev.outboxee.timer.internal.container;

import dev.outboxee.spi.ModeRule;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of all settings, by which a mistyped one is noticed. */
final class KnownSettings {
    static final List<String> APPLICATION = List.of(
            "datasource",
            "schema",
            "table-prefix",
            "max-payload-size",
            "poll-interval",
            "dispatcher.enabled",
            "dispatcher.workers",
            "dispatcher.transactional-workers",
            "dispatcher.prefetch-size",
            "dispatcher.shutdown-timeout",
            "destinations",
            "encryption-key",
            "webhook.allowed-networks",
            "retention",
            "archive",
            "sensitive-retention",
            "inbox.retention");

    /** These may be set for all destinations or for one. */
    static final List<String> INHERITED = List.of(
            "lease",
            "delivery.timeout",
            "retry.initial-delay",
            "retry.max-delay",
            "retry.max-attempts",
            "concurrency",
            "tenant-concurrency",
            "rate",
            "tenant-rate",
            "ordered",
            "skip-dead-letters",
            "deduplication-window",
            "start-paused",
            "source",
            "body",
            "client-errors",
            "max-retry-after");

    /** These only for one. */
    static final List<String> OWN = List.of("shadow", "filter", "versions");

    private static final Pattern MODE = Pattern.compile("outbox\\.topic\\..+\\.mode|OUTBOX_TOPIC_.+_MODE");

    private KnownSettings() {}

    /**
     * Refuses a bad mode, and returns a sentence for each key that nothing reads.
     *
     * @param configured the destinations whose transports check their own settings
     */
    static List<String> check(
            Map<String, String> values, Set<String> variables, Set<String> handlers, Set<String> configured) {
        List<String> real = Stream.concat(
                        Stream.concat(APPLICATION.stream(), INHERITED.stream()).map(setting -> "outbox." + setting),
                        Stream.concat(handlers.stream(), configured.stream())
                                .flatMap(name -> Stream.concat(INHERITED.stream(), OWN.stream())
                                        .map(setting -> SettingsTarget.prefix(name) + setting)))
                .toList();
        Set<String> unknown = new TreeSet<>();
        values.forEach((given, value) -> {
            // Some servers list a variable a second time, in lower case and with dots.
            boolean variable = variables.contains(SettingsTarget.variable(given));
            UnaryOperator<String> form = variable ? SettingsTarget::variable : UnaryOperator.identity();
            String key = form.apply(given);
            if (MODE.matcher(key).matches()) {
                ModeRule.parse(key, value.isBlank() ? "on" : value);
            } else if (real.stream().map(form).noneMatch(key::equals)
                    && configured.stream().map(SettingsTarget::prefix).map(form).noneMatch(key::startsWith)) {
                Stream<String> modes = Stream.of(form.apply(given.replaceFirst(
                                "(?i)^outbox[._]topics?[._](.+)[._][^._]+$", "outbox.topic.$1.mode")))
                        .filter(MODE.asMatchPredicate());
                unknown.add(key + " is not a setting, and has no effect; the nearest is "
                        + nearest(
                                key,
                                Stream.concat(real.stream().map(form), modes).toList()));
            }
        });
        return List.copyOf(unknown);
    }

    static String nearest(String key, Collection<String> known) {
        return Collections.min(
                known,
                Comparator.comparingInt(
                        other -> distance(key.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT))));
    }

    /** The fewest insertions, deletions and replacements between the two. */
    private static int distance(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 0; j < to.length(); j++) {
                int best = Math.min(
                        Math.min(costs[j], costs[j + 1]) + 1, diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1));
                diagonal = costs[j + 1];
                costs[j + 1] = best;
            }
        }
        return costs[to.length()];
    }
}
