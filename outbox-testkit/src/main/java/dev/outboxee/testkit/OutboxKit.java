package dev.outboxee.testkit;

import dev.outboxee.Cutover;
import dev.outboxee.DeliveryFilter;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.OutboxHandler;
import dev.outboxee.Upcaster;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Page;
import dev.outboxee.spi.Settings;
import jakarta.enterprise.event.Event;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The real store and engine on an in-memory database, with no server and no threads. Each test gets an empty one, and nothing is
 * delivered until it says so.
 *
 * <pre>{@code
 * @RegisterExtension
 * final OutboxKit outbox = new OutboxKit().with(new Confirmations());
 * }</pre>
 */
public final class OutboxKit implements AfterEachCallback {
    private final List<Object> beans = new ArrayList<>();
    private final Map<String, String> settings = new HashMap<>();
    private @Nullable Run run;

    /** Adds objects that have {@link OutboxHandler} methods, or are an {@link Upcaster} or a {@link DeliveryFilter}. */
    public OutboxKit with(Object... instances) {
        refuseWhileRunning();
        beans.addAll(List.of(instances));
        return this;
    }

    /** Adds a setting, such as {@code outbox.retry.max-attempts}. */
    public OutboxKit setting(String key, String value) {
        refuseWhileRunning();
        settings.put(key, value);
        return this;
    }

    /** Stores and commits an event, or refuses it as the real outbox would. */
    public void fire(Object event) {
        run().producer().fire(event);
    }

    /** Runs the work as one transaction: if it throws, the events that it fired are rolled back. */
    public void transaction(Runnable work) {
        run().producer().transaction(work);
    }

    /** What to put in a field of the code under test in place of an injected event. It ignores what is not an outbox event. */
    @SuppressWarnings("unchecked")
    public <T> Event<T> event() {
        Object identity = new Object();
        return (Event<T>) Proxy.newProxyInstance(
                Event.class.getClassLoader(),
                new Class<?>[] {Event.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "fire" -> {
                        if (arguments[0].getClass().isAnnotationPresent(Outbox.class)) {
                            fire(arguments[0]);
                        }
                        yield null;
                    }
                    case "select" -> proxy;
                    case "fireAsync" ->
                        throw new OutboxException(
                                "fireAsync leaves the caller's transaction, and stores nothing; use fire");
                    default -> method.invoke(identity, arguments);
                });
    }

    /** What to put in place of an injected {@link Cutover}. */
    public Cutover cutover() {
        return (event, summary) -> run().producer().inline(event, summary);
    }

    /** The committed events of a class, in order. */
    public <T> List<T> fired(Class<T> type) {
        return run().producer().committed.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** Makes the next attempt that is due, and returns false if there is none. */
    public boolean step() {
        return run().deliver(1) == 1;
    }

    /** Makes attempts until none is due, and returns how many it made. */
    public int drain() {
        return run().deliver(Integer.MAX_VALUE);
    }

    /** The outbox's time. It starts at the real one, and then moves only when it is told to. */
    public Instant now() {
        return run().now();
    }

    /** Moves the clock forward, so that retries and delayed events fall due. They have no jitter here. */
    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("The clock cannot go back by " + time.negated());
        }
        run().advance(time);
    }

    /** Moves the clock forward to that time. */
    public void advanceTo(Instant time) {
        advance(Duration.between(now(), time));
    }

    /** Has the destination's next attempt throw, without calling its handler. Call it again for more. */
    public void failNext(String destination, Exception failure) {
        run().faults(destination).add(call -> {
            throw failure;
        });
    }

    /** Has the destination's next attempt call its handler twice, as after a crash. */
    public void duplicateNext(String destination) {
        run().faults(destination).add(call -> {
            call.run();
            return call.run();
        });
    }

    /** The deliveries to a destination, oldest first. */
    public List<DeliveryInfo> deliveries(String destination) {
        List<DeliveryInfo> all = new ArrayList<>();
        String after = null;
        do {
            Page<DeliveryInfo> page = admin().search(Filter.all().destination(destination), after, 200);
            all.addAll(page.items());
            after = page.next();
        } while (after != null);
        Collections.reverse(all);
        return all;
    }

    /** For replays, pauses and modes. */
    public OutboxAdmin admin() {
        return run().admin();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (run != null) {
            run.producer().close();
            run = null;
        }
    }

    private Run run() {
        if (run == null) {
            run = new Run(beans, new Settings(key -> Optional.ofNullable(settings.get(key))));
        }
        return run;
    }

    private void refuseWhileRunning() {
        if (run != null) {
            throw new IllegalStateException(
                    "The outbox has started; give it handlers and settings before its first use");
        }
    }
}
