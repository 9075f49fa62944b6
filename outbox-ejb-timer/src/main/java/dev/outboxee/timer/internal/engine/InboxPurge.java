package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Forgets the inbox's old notes, a batch at a time until none is left, and then again after a minute. */
final class InboxPurge {
    private static final Duration DEFAULT = Duration.ofDays(30);
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    private final Duration retention;
    private Instant next = Instant.EPOCH;

    /** The retention must outlast the retries of every destination, or a late one would run twice. */
    InboxPurge(Settings settings, List<Policy> policies) {
        Duration horizon = policies.stream()
                .map(policy -> policy.backoff().horizon())
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
        retention = settings.text("inbox.retention").isEmpty()
                ? Collections.max(List.of(DEFAULT, horizon.multipliedBy(2)))
                : settings.duration("inbox.retention", DEFAULT, Duration.ofSeconds(1));
        if (retention.compareTo(horizon) <= 0) {
            throw settings.refusal(
                    "inbox.retention",
                    "does not outlast the retries, which go on for " + Settings.format(horizon)
                            + "; raise it, or lower outbox.retry.max-attempts");
        }
    }

    /** Does one batch if it is time, and says whether there is more. */
    boolean step(Store store, Instant now) {
        if (now.isBefore(next)) {
            return false;
        }
        next = now.plus(INTERVAL);
        boolean more = store.purgeInbox(now.minus(retention));
        next = more ? now : next;
        return more;
    }
}
