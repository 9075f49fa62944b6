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
        String text) {}
