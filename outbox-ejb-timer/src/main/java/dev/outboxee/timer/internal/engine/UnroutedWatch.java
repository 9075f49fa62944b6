package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Store;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Reports the events that nothing subscribes to, twice a minute while their number changes. */
final class UnroutedWatch {
    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(30);

    private Map<String, Long> reported = Map.of();
    private long nextCheck;

    synchronized void check(Store store, long now) {
        if (now < nextCheck) {
            return;
        }
        nextCheck = now + INTERVAL;
        Map<String, Long> counts = new TreeMap<>(store.unrouted());
        if (!counts.isEmpty() && !counts.equals(reported)) {
            Engine.LOG.log(
                    Level.WARNING,
                    "Outbox events wait for a subscriber: " + counts + ". They are kept, and flow"
                            + " once an @OutboxHandler for their topic is deployed on a CDI bean, such as an @ApplicationScoped class");
        }
        reported = counts;
    }
}
