package dev.outboxee.bench.app;

import dev.outboxee.Outbox;
import org.jspecify.annotations.Nullable;

/** The event. Its run tells it from what an earlier run left behind. */
@Outbox("bench.sample")
public record Sample(
        int run,
        int number,
        @Outbox.Key @Nullable String key,
        @Outbox.Tenant @Nullable String tenant,
        int handlerMillis,
        String text) {
    /** For the peers that bind no JSON. */
    public String line() {
        return number + " " + handlerMillis + " " + text;
    }

    public static Sample ofLine(String line) {
        String[] parts = line.split(" ", 3);
        return new Sample(0, Integer.parseInt(parts[0]), null, null, Integer.parseInt(parts[1]), parts[2]);
    }
}
