package dev.outboxee.spi;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What waits at a destination.
 *
 * @param ready whether any delivery could be claimed now
 * @param dueIn the time until a retry, a delayed event or a lease falls due; null if there is none
 */
public record Outlook(
        String destination, boolean ready, @Nullable Duration dueIn) {}
