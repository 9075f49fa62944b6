package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Settings;
import java.time.Duration;

/**
 * The settings that hold for a whole node.
 *
 * @param workers the most deliveries that run at once
 * @param transactionalWorkers how many of them may be of handlers that use the database
 * @param prefetchBytes the most payload bytes that wait in memory
 */
public record NodeSettings(
        boolean enabled,
        Duration pollInterval,
        int workers,
        int transactionalWorkers,
        long prefetchBytes,
        Duration shutdownTimeout) {

    public static NodeSettings read(Settings settings) {
        return new NodeSettings(
                settings.flag("dispatcher.enabled", true),
                settings.duration("poll-interval", Duration.ofMillis(500), Duration.ofMillis(1)),
                settings.count("dispatcher.workers", 256, 10_000),
                settings.count("dispatcher.transactional-workers", 16, 10_000),
                settings.bytes("dispatcher.prefetch-size", 32L << 20, 4096),
                settings.duration("dispatcher.shutdown-timeout", Duration.ofSeconds(10), Duration.ZERO));
    }
}
