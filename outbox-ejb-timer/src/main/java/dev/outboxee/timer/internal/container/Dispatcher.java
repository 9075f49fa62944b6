package dev.outboxee.timer.internal.container;

import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.StoreUnavailable;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.Engine;
import dev.outboxee.timer.internal.engine.InboxPurge;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.Timeout;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts and stops the engine with the application, and polls for it on a timer. */
@Singleton(name = "OutboxDispatcher")
@Startup
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Dispatcher {
    private static final Logger LOG = System.getLogger("dev.outboxee");
    private static final Duration LAST_WORDS = Duration.ofSeconds(4);

    @Inject
    Instance<Store> stores;

    @Inject
    Destinations destinations;

    @Inject
    Registered registered;

    @Inject
    DeliveryGuard guard;

    @Resource
    TimerService timers;

    /** Handlers block, and the server's own executor also serves HTTP and grows slowly. */
    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threadFactory;

    private record Running(Engine engine, Runnable purge, ExecutorService threads, Future<?> loop, Duration patience) {}

    private final AtomicBoolean polling = new AtomicBoolean();
    private volatile @Nullable Running running;

    @PostConstruct
    void start() {
        Settings settings = GuardSettings.settings();
        NodeSettings node = NodeSettings.read(settings);
        List<Destination> all = destinations.all();
        InboxPurge inbox = new InboxPurge(
                settings,
                Stream.concat(
                                Stream.of(Policy.read(settings, node)),
                                all.stream().map(Destination::policy))
                        .toList());
        guard.require();
        Store store = stores.get();
        try {
            store.open();
        } catch (StoreUnavailable e) {
            LOG.log(Level.WARNING, e.getMessage() + " It will start when the database answers.");
        }
        LOG.log(
                Level.INFO,
                "The outbox has started" + (node.enabled() ? "." : " with its dispatcher off.") + destinations.table());
        if (!node.enabled()) {
            return;
        }
        ExecutorService threads = Executors.newCachedThreadPool(threadFactory);
        Engine engine = new Engine(
                all, node, new Engine.Environment(store, registered, guard, threads, System::nanoTime, Math::random));
        store.listen(engine);
        long interval = node.pollInterval().toMillis();
        timers.createIntervalTimer(interval, interval, new TimerConfig(null, false));
        running = new Running(
                engine,
                () -> inbox.run(store, Instant.now()),
                threads,
                threads.submit(engine::run),
                node.shutdownTimeout().plus(LAST_WORDS));
    }

    /** Must not throw: some servers then pause or delete the timer. */
    @Timeout
    void poll() {
        Running current = running;
        if (current != null && polling.compareAndSet(false, true)) {
            try {
                current.engine().poll();
                current.purge().run();
            } finally {
                polling.set(false);
            }
        }
    }

    @PreDestroy
    void stop() {
        Running current = running;
        if (current == null) {
            destinations.close();
            return;
        }
        running = null;
        current.engine().stop();
        try {
            current.loop().get(current.patience().toMillis(), TimeUnit.MILLISECONDS);
            current.threads().shutdownNow();
            if (!current.threads().awaitTermination(1, TimeUnit.SECONDS)) {
                LOG.log(
                        Level.WARNING,
                        "An outbox handler ignores its interrupt; its delivery is retried when its lease expires");
            }
        } catch (ExecutionException | java.util.concurrent.TimeoutException e) {
            LOG.log(
                    Level.WARNING,
                    "The outbox dispatcher stopped with work unrecorded, which is retried when its lease expires");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            current.threads().shutdownNow();
            destinations.close();
        }
    }
}
