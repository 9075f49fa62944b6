package dev.outboxee.spi;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The store's answer to an {@link Exchange}.
 *
 * @param claims the new leases, with each key's deliveries together and in order
 * @param refused how many outcomes came after their lease had passed to someone else
 * @param lost the renewals that came too late
 * @param more whether asking again at once might find more
 * @param dueIn when something falls due, as far as this exchange saw
 * @param throttledFor when a rate limit or a pause that held work back will allow more
 * @param outdated whether nothing was claimed because the destination's settings have changed
 * @param throttled whether an operator has limited the destination's rate
 */
public record Reply(
        List<Claim> claims,
        int refused,
        List<Claim> lost,
        boolean more,
        @Nullable Duration dueIn,
        @Nullable Duration throttledFor,
        boolean outdated,
        boolean throttled) {}
