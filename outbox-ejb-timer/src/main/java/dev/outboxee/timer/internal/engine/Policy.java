package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Rules;
import dev.outboxee.spi.Settings;
import java.time.Duration;

/**
 * The settings of one destination.
 *
 * @param concurrency the most calls that run at once on a node
 * @param ownConcurrency whether that was set for this destination by name
 * @param tenantConcurrency the most for one tenant; 0 for half of what the other tenants leave
 */
public record Policy(
        Rules rules,
        Duration timeout,
        Backoff backoff,
        int concurrency,
        boolean ownConcurrency,
        int tenantConcurrency,
        boolean startPaused,
        boolean shadow) {
    private static final int HANDLERS = 64;

    public static Policy read(Settings settings, NodeSettings node) {
        return read(settings, node, HANDLERS);
    }

    public static Policy read(Settings settings, NodeSettings node, int usualConcurrency) {
        int mostWorkers = Workers.half(node.workers());
        int concurrency = settings.count("concurrency", Math.min(Math.max(1, usualConcurrency), mostWorkers), 10_000);
        if (concurrency > mostWorkers) {
            throw settings.refusal(
                    "concurrency",
                    "exceeds half of outbox.dispatcher.workers (" + node.workers()
                            + "), which is the most that one destination may take; lower the first or raise the second");
        }
        int tenantConcurrency = settings.count("tenant-concurrency", 0, 10_000);
        boolean inherited = (settings.overrides("concurrency") || usualConcurrency != HANDLERS)
                && !settings.overrides("tenant-concurrency");
        if (tenantConcurrency > concurrency && !inherited) {
            throw settings.refusal(
                    "tenant-concurrency",
                    "exceeds " + settings.key("concurrency") + " (" + concurrency
                            + "); lower the first or raise the second");
        }
        Rules rules = new Rules(
                settings.duration("lease", Duration.ofSeconds(15), Duration.ofSeconds(1)),
                settings.flag("ordered", true),
                settings.flag("skip-dead-letters", false),
                settings.rate("rate"),
                settings.rate("tenant-rate"),
                settings.duration("deduplication-window", Duration.ofDays(1), Duration.ofMillis(1)));
        return new Policy(
                rules,
                timeout(settings),
                Backoff.read(settings),
                concurrency,
                settings.overrides("concurrency"),
                tenantConcurrency,
                settings.flag("start-paused", false),
                settings.overrides("shadow") && settings.flag("shadow", false));
    }

    public static Duration timeout(Settings settings) {
        return settings.duration("delivery.timeout", Duration.ofSeconds(30), Duration.ofMillis(1));
    }
}
