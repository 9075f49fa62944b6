package dev.outboxee.bench.app;

import dev.outboxee.Outbox;
import org.jspecify.annotations.Nullable;

/** A {@link Sample} that no handler takes, for the transports. */
@Outbox("bench.outgoing")
public record Outgoing(
        int run,
        int number,
        @Outbox.Key @Nullable String key,
        @Outbox.Tenant @Nullable String tenant,
        int handlerMillis,
        String text) {}
