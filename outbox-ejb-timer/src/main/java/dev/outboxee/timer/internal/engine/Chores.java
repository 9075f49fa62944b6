package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Census;
import dev.outboxee.spi.Retention;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a node does besides delivering: it counts the backlog, says that it is alive, follows modes, backfills and purges. */
public final class Chores {
    private static final long SURVEYS = TimeUnit.SECONDS.toNanos(10);

    private static final long MODES = TimeUnit.SECONDS.toNanos(4);

    /** The caller comes round every second. */
    private static final long SLICE = TimeUnit.MILLISECONDS.toNanos(800);

    private final Retention retention;
    private final InboxPurge inbox;
    private final StoreHealth health = new StoreHealth("The outbox's upkeep");
    private Map<String, Long> unrouted = Map.of();
    private long nextSurvey = System.nanoTime();
    private long nextModes = nextSurvey;
    private volatile boolean stopped;

    public Chores(Settings settings, List<Policy> policies) {
        this.retention = Retention.read(settings);
        this.inbox = new InboxPurge(settings, policies);
    }

    /**
     * Does what is due, for less than a second, and never throws.
     *
     * @param engine null on a node that only produces, which neither backfills nor purges
     */
    public synchronized void run(Store store, @Nullable Engine engine, Consumer<Census> counted) {
        long start = System.nanoTime();
        try {
            if (!stopped && start - nextModes >= 0) {
                nextModes = start + MODES;
                store.refreshModes();
            }
            if (!stopped && start - nextSurvey >= 0) {
                nextSurvey = start + SURVEYS;
                Census census = store.survey(engine == null ? List.of() : engine.services());
                counted.accept(census);
                warn(census.unrouted());
                health.worked();
            }
            for (boolean more = engine != null; more && !stopped && System.nanoTime() - start < SLICE; ) {
                boolean notes = inbox.step(store, Instant.now());
                boolean filled = store.backfill();
                more = store.purge(retention) || notes || filled;
            }
        } catch (RuntimeException | Error e) {
            health.failed(e, start);
        }
    }

    /** Waits for a run that is under way, and then tells the cluster that this node has gone. */
    public void stop(Store store) {
        stopped = true;
        synchronized (this) {
            try {
                store.leave();
            } catch (RuntimeException e) {
                Engine.LOG.log(Level.DEBUG, "The other nodes will notice this one's silence", e);
            }
        }
    }

    private void warn(Map<String, Long> counts) {
        if (!unrouted.keySet().containsAll(counts.keySet())) {
            Engine.LOG.log(
                    Level.WARNING,
                    "Outbox events wait for a subscriber: " + counts + ". They are kept, and flow"
                            + " once an @OutboxHandler for their topic is deployed on a CDI bean, such as an @ApplicationScoped class");
        }
        unrouted = counts;
    }
}
