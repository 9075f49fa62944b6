package dev.outboxee.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.DeliveryFilter;
import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.Upcaster;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.Settings;
import dev.outboxee.timer.internal.container.Conversions;
import dev.outboxee.timer.internal.container.HandlerDestinations;
import dev.outboxee.timer.internal.container.HandlerMethod;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.Stepper;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;
import org.jspecify.annotations.Nullable;

/** One test's outbox. */
final class Run {
    /** Longer than the engine waits after a guard has refused a call. */
    private static final Duration AFTER_REFUSAL = Duration.ofMillis(100);

    /** A call of a handler. */
    interface Call {
        @Nullable
        String run() throws Throwable;
    }

    /** What happens in place of a call. */
    interface Fault {
        @Nullable
        String around(Call call) throws Throwable;
    }

    private final Map<String, Queue<Fault>> faults = new TreeMap<>();
    private final Producer producer;
    private final JdbcStore store;
    private final Stepper stepper;
    private Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private long nanos;
    private int allowed;

    Run(List<Object> beans, Settings settings) {
        List<HandlerMethod.Bound> handlers = new ArrayList<>();
        for (Object bean : beans) {
            for (Method method : HandlerMethod.annotatedIn(bean.getClass())) {
                method.setAccessible(true);
                handlers.add(new HandlerMethod.Bound(
                        HandlerMethod.of(method), arguments -> method.invoke(bean, arguments), false));
            }
        }
        List<String> clashes = HandlerDestinations.clashes(
                handlers.stream().map(HandlerMethod.Bound::method).toList());
        if (!clashes.isEmpty()) {
            throw new OutboxException(String.join("\n", clashes));
        }
        List<Destination> destinations = HandlerDestinations.of(
                        handlers,
                        settings,
                        new Conversions(only(beans, Upcaster.class), List.of()),
                        only(beans, DeliveryFilter.class))
                .stream()
                .map(this::withFaults)
                .toList();
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
        store = new JdbcStore(
                source,
                settings,
                destinations.stream().map(Destination::subscription).toList(),
                real -> now);
        store.open();
        producer = new Producer(source, store, settings, this::now);
        stepper = new Stepper(
                store,
                destinations,
                settings,
                delivery -> {
                    if (allowed > 0) {
                        allowed--;
                        delivery.run();
                    }
                },
                () -> nanos);
    }

    Producer producer() {
        return producer;
    }

    int deliver(int most) {
        allowed = most;
        stepper.settle();
        // What the guard refused is handed back after a pause.
        nanos += AFTER_REFUSAL.toNanos();
        stepper.settle();
        nanos += AFTER_REFUSAL.toNanos();
        return most - allowed;
    }

    Queue<Fault> faults(String destination) {
        return Optional.ofNullable(faults.get(destination))
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no handler named " + destination + ", only " + faults.keySet()));
    }

    Instant now() {
        return now;
    }

    /** The engine's own clock only times breakers and polls, none of which is longer than a day. */
    void advance(Duration time) {
        now = now.plus(time);
        nanos += Collections.min(List.of(time, Duration.ofDays(1))).toNanos();
    }

    OutboxAdmin admin() {
        store.survey(stepper.services());
        return store.admin();
    }

    private Destination withFaults(Destination real) {
        Queue<Fault> own = new ArrayDeque<>();
        faults.put(real.name(), own);
        return new Destination(
                real.name(),
                0,
                real.topics(),
                real.versions(),
                real.formerNames(),
                real.policy(),
                false,
                (event, attempt) -> requireNonNullElse(own.poll(), (Fault) Call::run)
                        .around(() -> real.receiver().receive(event, attempt)));
    }

    private static <T> List<T> only(List<Object> beans, Class<T> type) {
        return beans.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
