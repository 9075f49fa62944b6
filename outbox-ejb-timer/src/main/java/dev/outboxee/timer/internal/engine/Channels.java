package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Rules;
import dev.outboxee.spi.Service;
import dev.outboxee.spi.StoreUnavailable;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A node's channels. A registered destination gets one when it first has work, and is read again when it changes. */
final class Channels {
    private static final long AFTER_FAILURE = TimeUnit.SECONDS.toNanos(5);

    private final Map<String, Channel> byName = new ConcurrentHashMap<>();
    private final List<Channel> inTurn = new CopyOnWriteArrayList<>();
    private final Set<String> toLoad = ConcurrentHashMap.newKeySet();
    private final Map<String, Long> retryAt = new HashMap<>();
    private final Set<String> fixed;
    private final Workers workers;
    private final Object lock;
    private final Engine.Environment environment;
    private long quietUntil;

    Channels(List<Destination> destinations, NodeSettings settings, Object lock, Engine.Environment environment) {
        this.workers = new Workers(settings);
        this.lock = lock;
        this.environment = environment;
        destinations.forEach(this::add);
        this.fixed = Set.copyOf(byName.keySet());
    }

    /** The names of those that the deployment brought. */
    Set<String> fixed() {
        return fixed;
    }

    List<Channel> inTurn() {
        return inTurn;
    }

    @Nullable
    Channel get(String name) {
        return byName.get(name);
    }

    /** What this node delivers to, under the lock. A registered destination is named only if it differs from the usual. */
    List<Service> services() {
        List<Service> services = new ArrayList<>();
        for (String type : environment.catalog().types()) {
            services.add(new Service(
                    Registry.family(type + ":"), type, null, Map.of("*", Integer.MAX_VALUE), true, false, false));
        }
        for (Channel channel : inTurn) {
            Destination destination = channel.desk.destination;
            Rules rules = destination.policy().rules();
            boolean probing = channel.desk.breakers.anyOpen();
            if (fixed.contains(destination.name()) || probing || !rules.ordered() || rules.skipDeadLetters()) {
                services.add(new Service(
                        destination.name(),
                        destination.receiver().kind(),
                        destination.receiver().address(),
                        destination.versions(),
                        rules.ordered(),
                        rules.skipDeadLetters(),
                        probing));
            }
        }
        return services;
    }

    /** Has the next {@link #load} read the destination, and says whether it is one that can be read. */
    boolean request(String name) {
        return Registry.typeOf(name)
                        .filter(environment.catalog().types()::contains)
                        .isPresent()
                && toLoad.add(name);
    }

    /** Reads what was requested, on the engine's thread. A destination that cannot be read spends no attempts. */
    void load(long now) {
        for (String name : List.copyOf(toLoad)) {
            toLoad.remove(name);
            if (now < retryAt.getOrDefault(name, 0L)) {
                continue;
            }
            retryAt.remove(name);
            try {
                environment.catalog().load(name).ifPresent(destination -> {
                    synchronized (lock) {
                        Channel known = byName.get(name);
                        if (known == null) {
                            add(destination);
                        } else {
                            known.reconfigure(destination, now);
                        }
                    }
                });
            } catch (StoreUnavailable e) {
                // The next poll reports the outage, and the first one after it asks again.
                return;
            } catch (RuntimeException e) {
                retryAt.put(name, now + AFTER_FAILURE);
                if (now >= quietUntil) {
                    quietUntil = now + TimeUnit.MINUTES.toNanos(1);
                    Engine.LOG.log(Level.ERROR, "This node cannot deliver to " + name + ", whose events wait", e);
                }
            }
        }
    }

    private void add(Destination destination) {
        Channel channel = new Channel(new Desk(destination, workers, environment.random()), workers, lock);
        byName.put(destination.name(), channel);
        inTurn.add(channel);
    }
}
