package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outlook;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Service;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.StoredEvent;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Claims, delivers and records. One thread {@link #run runs} all the exchanges with the store, destination by destination,
 * so dispatch needs one connection for that and one for {@link #poll}, and holds none while a handler works.
 */
public final class Engine implements Store.Listener {
    static final Logger LOG = System.getLogger("dev.outboxee");
    static final long NEVER = Long.MAX_VALUE;

    private static final long AFTER_LOCK_BUSY = TimeUnit.MILLISECONDS.toNanos(2);

    private static final long AFTER_STORE_FAILURE = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long AFTER_INTERRUPT = TimeUnit.SECONDS.toNanos(2);

    /**
     * What the engine needs from its surroundings.
     *
     * @param threads runs each task at once, on a thread of its own
     * @param random gives numbers from 0 to 1
     */
    public record Environment(
            Store store,
            Destination.Catalog catalog,
            Guard guard,
            Executor threads,
            LongSupplier nanoTime,
            DoubleSupplier random,
            Monitor monitor) {}

    private final Object lock = new Object();

    private final Store store;
    private final LongSupplier clock;
    private final Duration shutdownTimeout;
    private final Channels channels;
    private final Crew crew;
    private final StoreHealth health = new StoreHealth("The outbox dispatcher");
    private final Monitor monitor;
    private final Semaphore signal = new Semaphore(0);
    private final AtomicLong lateResults = new AtomicLong();

    /** When running handlers are interrupted, once the engine is stopping. */
    private volatile long stopAt = NEVER;

    private volatile long polledAt;
    private volatile long tickedAt;

    public Engine(List<Destination> destinations, NodeSettings settings, Environment environment) {

        this.store = environment.store();
        this.monitor = environment.monitor();
        this.shutdownTimeout = settings.shutdownTimeout();
        long origin = environment.nanoTime().getAsLong();
        this.clock = () -> environment.nanoTime().getAsLong() - origin;
        this.channels = new Channels(destinations, settings, lock, environment);
        this.crew = new Crew(lock, environment, clock, () -> stopAt == NEVER, this::signal);
    }

    @Override
    public void woken(Set<String> destinations, @Nullable Instant firstDue) {
        Duration dueIn = firstDue == null ? null : Duration.between(Instant.now(), firstDue);
        destinations.forEach(destination -> notice(destination, true, dueIn));
    }

    private void notice(String destination, boolean ready, @Nullable Duration dueIn) {
        Channel channel = channels.get(destination);
        if (channel == null) {
            if ((ready || (dueIn != null && dueIn.toSeconds() < 1)) && channels.request(destination)) {
                signal();
            }
        } else if (ready || dueIn != null) {
            boolean news;
            synchronized (lock) {
                channel.dueIn(dueIn, clock.getAsLong());
                news = (ready && channel.wake()) || dueIn != null;
            }
            if (news) {
                signal();
            }
        }
    }

    /** Looks for what other nodes wrote and what has fallen due. It never throws. */
    public void poll() {
        try {
            for (Outlook outlook : store.poll(channels.fixed())) {
                notice(outlook.destination(), outlook.ready(), outlook.dueIn());
            }
            polledAt = clock.getAsLong();
            signal();
            health.worked();
        } catch (RuntimeException | Error e) {
            health.failed(e, clock.getAsLong());
        }
    }

    /** Dispatches on the calling thread until {@link #stop} has been called and its work is done. */
    public void run() {
        while (!finished()) {
            signal.drainPermits();
            try {
                long wait = Math.min(step(), stopAt == NEVER ? NEVER : Crew.AFTER_REFUSAL);
                boolean unused = signal.tryAcquire(wait, TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                // The server interrupts an application's threads when it stops it.
                stop();
            } catch (RuntimeException | Error e) {
                health.failed(e, clock.getAsLong());
                LockSupport.parkNanos(AFTER_STORE_FAILURE);
            }
        }
    }

    /** Claims no more, hands back what has not started, and gives what has started the shutdown timeout to finish. */
    public void stop() {
        synchronized (lock) {
            stopAt = Math.min(stopAt, clock.getAsLong() + shutdownTimeout.toNanos());
        }
        signal();
    }

    /** How many of this node's results were refused because their lease had passed to another. */
    public long lateResults() {
        return lateResults.get();
    }

    /** The time since the last poll that both reached the database and was followed by a step. */
    public Duration sinceTick() {
        return Duration.ofNanos(clock.getAsLong() - tickedAt);
    }

    List<Service> services() {
        synchronized (lock) {
            return channels.services();
        }
    }

    /** Gives each destination one turn, and returns the nanoseconds until another step is needed. */
    long step() {
        channels.load(clock.getAsLong());
        long next = NEVER;
        for (Channel channel : channels.inTurn()) {
            Exchange exchange;
            long now;
            synchronized (lock) {
                now = clock.getAsLong();
                boolean claiming = stopAt == NEVER;
                if (!claiming) {
                    windDown(channel.desk, now);
                }
                next = Math.min(next, channel.desk.supervise(now, crew::report));
                crew.call(channel);
                exchange = channel.plan(now, claiming);
                next = Math.min(next, exchange == null ? channel.nextPlan(now, claiming) : now);
            }
            if (exchange != null) {
                exchange(channel, exchange, now);
            }
        }
        tickedAt = polledAt;
        return next == NEVER ? NEVER : Math.max(0, next - clock.getAsLong());
    }

    private void exchange(Channel channel, Exchange exchange, long askedAt) {
        Optional<Reply> reply = Optional.empty();
        long pause = AFTER_LOCK_BUSY;
        try {
            reply = store.exchange(exchange);
        } catch (RuntimeException | Error e) {
            health.failed(e, askedAt);
            pause = AFTER_STORE_FAILURE;
        }
        synchronized (lock) {
            long now = clock.getAsLong();
            if (reply.isEmpty()) {
                channel.undo(exchange, now);
                channel.pause(now + pause);
                return;
            }
            channel.accept(exchange, reply.get(), askedAt, now);
        }
        if (reply.get().outdated()) {
            channels.request(exchange.destination());
        }
        if (!reply.get().claims().isEmpty()) {
            load(channel, reply.get().claims(), askedAt);
        }
        int refused = reply.get().refused();
        if (refused > 0) {
            monitor.refused(exchange.destination(), refused);
            LOG.log(
                    Level.WARNING,
                    refused + " late results for " + exchange.destination() + " were refused, "
                            + lateResults.addAndGet(refused)
                            + " in all on this node; their leases had expired, so they may be delivered twice");
        }
    }

    /** Reads payloads outside the destination's lock, which other nodes are waiting for. */
    private void load(Channel channel, List<Claim> claims, long askedAt) {
        Map<UUID, StoredEvent> events;
        try {
            events = store.load(claims.stream().map(Claim::eventId).toList());
        } catch (RuntimeException | Error e) {
            health.failed(e, askedAt);
            synchronized (lock) {
                claims.forEach(claim -> channel.desk.outcomes.add(Outcome.released(claim)));
                channel.pause(clock.getAsLong() + AFTER_STORE_FAILURE);
            }
            return;
        }
        synchronized (lock) {
            channel.desk.add(claims, events, askedAt, clock.getAsLong());
            crew.call(channel);
        }
    }

    private void windDown(Desk desk, long now) {
        desk.backlog.dropArrivedBy(now);
        if (now >= stopAt) {
            desk.running.forEach(Job::interrupt);
        }
    }

    /** A handler that outlasts its interrupt keeps its lease, so that no other node starts beside it until that expires. */
    private boolean finished() {
        if (stopAt == NEVER) {
            return false;
        }
        synchronized (lock) {
            return clock.getAsLong() >= stopAt + AFTER_INTERRUPT
                    || channels.inTurn().stream()
                            .allMatch(channel -> channel.desk.quiet() && channel.desk.outcomes.isEmpty());
        }
    }

    private void signal() {
        if (signal.availablePermits() == 0) {
            signal.release();
        }
    }
}
