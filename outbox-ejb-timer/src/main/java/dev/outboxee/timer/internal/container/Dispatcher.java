package dev.outboxee.timer.internal.container;

import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.StoreUnavailable;
import dev.outboxee.timer.internal.engine.Chores;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.Engine;
import dev.outboxee.timer.internal.engine.Monitor;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import dev.outboxee.timer.internal.telemetry.Telemetry;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.Timeout;
import jakarta.ejb.Timer;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts and stops the engine with the application, and runs its poll and the chores on timers. */
@Singleton(name = "OutboxDispatcher")
@Startup
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
// It starts none. With NOT_SUPPORTED instead, Payara would still run @PostConstruct in a transaction.
@TransactionManagement(TransactionManagementType.BEAN)
public class Dispatcher {
    private static final Logger LOG = System.getLogger("dev.outboxee");
    private static final String UPKEEP = "upkeep";
    private static final long UPKEEP_MILLIS = 1000;
    private static final Duration LAST_WORDS = Duration.ofSeconds(4);

    @Inject
    Instance<Store> stores;

    @Inject
    Destinations destinations;

    @Inject
    Registered registered;

    @Inject
    DeliveryGuard guard;

    @Inject
    Telemetry telemetry;

    @Resource
    TimerService timers;

    /** Handlers block, and the server's own executor also serves HTTP and grows slowly. */
    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threadFactory;

    private record Running(Engine engine, ExecutorService threads, Future<?> loop, Duration patience) {}

    private record Upkeep(Chores chores, Store store) {}

    private final AtomicBoolean polling = new AtomicBoolean();
    private final AtomicBoolean keepingUp = new AtomicBoolean();
    private volatile @Nullable Upkeep upkeep;
    private volatile @Nullable Running running;

    @PostConstruct
    void start() {
        Settings settings = GuardSettings.settings();
        NodeSettings node = NodeSettings.read(settings);
        List<Destination> all = destinations.all();
        Chores chores = new Chores(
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
        Monitor monitor = telemetry.start(all.stream().map(Destination::name).toList());
        upkeep = new Upkeep(chores, store);
        timers.createIntervalTimer(UPKEEP_MILLIS, UPKEEP_MILLIS, new TimerConfig(UPKEEP, false));
        if (!node.enabled()) {
            return;
        }
        ExecutorService threads = Executors.newCachedThreadPool(threadFactory);
        Engine engine = new Engine(
                all,
                node,
                new Engine.Environment(store, registered, guard, threads, System::nanoTime, Math::random, monitor));
        telemetry.watch(engine);
        store.listen(engine);
        long interval = node.pollInterval().toMillis();
        timers.createIntervalTimer(interval, interval, new TimerConfig(null, false));
        running = new Running(
                engine,
                threads,
                threads.submit(engine::run),
                node.shutdownTimeout().plus(LAST_WORDS));
    }

    /** Must not throw: some servers then pause or delete the timer. */
    @Timeout
    void tick(Timer timer) {
        Running current = running;
        Upkeep due = upkeep;
        if (due == null) {
            return;
        }
        if (UPKEEP.equals(timer.getInfo())) {
            alone(keepingUp, () -> due.chores()
                    .run(due.store(), current == null ? null : current.engine(), telemetry::counted));
        } else if (current != null) {
            alone(polling, current.engine()::poll);
        }
    }

    private static void alone(AtomicBoolean busy, Runnable task) {
        if (busy.compareAndSet(false, true)) {
            try {
                task.run();
            } finally {
                busy.set(false);
            }
        }
    }

    @PreDestroy
    void stop() {
        Running current = running;
        Upkeep last = upkeep;
        upkeep = null;
        if (last != null) {
            last.chores().stop(last.store());
        }
        telemetry.stop();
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
        } catch (ExecutionException | TimeoutException e) {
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
