package dev.outboxee.admin;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A destination's state.
 *
 * @param kind {@code handler}, a transport's type, {@code cdc} or {@code unrouted}; null if no live node says
 * @param address a webhook's scheme, host and port; the rest of its URL may be a secret
 * @param paused whether it waits for an operator to resume it
 * @param pausedUntil the end of a wait that the receiver asked for
 * @param throttle an operator's limit on its rate
 * @param served whether a live node delivers to it
 */
public record DestinationInfo(
        String name,
        @Nullable String kind,
        @Nullable String address,
        @Nullable String tenant,
        List<String> topics,
        boolean paused,
        @Nullable Instant pausedUntil,
        @Nullable String throttle,
        boolean served,
        Depth depth) {}
