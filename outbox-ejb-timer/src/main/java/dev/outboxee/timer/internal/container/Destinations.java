package dev.outboxee.timer.internal.container;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.DeliveryFilter;
import dev.outboxee.spi.AllBeans;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.timer.internal.engine.Destination;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/**
 * The application's handlers and configured destinations, each with its settings read and checked. That happens on first use and not
 * in {@code @PostConstruct}, where the container would bury an error's message under one of its own.
 */
@ApplicationScoped
public class Destinations implements Subscriber {

    @Inject
    BeanManager beans;

    @Inject
    Transports transports;

    private record Found(List<Destination> handlers, Configured configured) {}

    private @Nullable Found found;

    List<Destination> all() {
        return Stream.concat(found().handlers().stream(), found().configured().dispatched.stream())
                .toList();
    }

    @Override
    public List<Subscription> subscriptions() {
        return Stream.concat(all().stream().map(Destination::subscription), found().configured().captured.stream())
                .toList();
    }

    /** The topics and their destinations, for the start-up log. */
    String table() {
        List<List<String>> rows = new ArrayList<>(found().configured().rows);
        beans.getExtension(HandlerDiscovery.class)
                .handlers()
                .forEach(handler -> rows.add(
                        List.of(handler.method().topic(), handler.method().destination(), handler.toString())));
        if (rows.isEmpty()) {
            return " It has no handlers or configured destinations.";
        }
        rows.sort(Comparator.comparing(row -> String.join(" ", row)));
        rows.add(0, List.of("topic", "destination", "handler or type"));
        IntUnaryOperator width = column ->
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
        String format = "%n  %-" + width.applyAsInt(0) + "s  %-" + width.applyAsInt(1) + "s  %s";
        return rows.stream().map(row -> format.formatted(row.toArray())).collect(Collectors.joining());
    }

    /** Closes the transports' senders. */
    void close() {
        for (Destination destination : all()) {
            if (destination.receiver() instanceof SenderReceiver receiver) {
                receiver.sender().close();
            }
        }
    }

    private synchronized Found found() {
        if (found == null) {
            List<Destination> handlers = handlers();
            Set<String> names = handlers.stream().map(Destination::name).collect(Collectors.toSet());
            Configured configured = new Configured(transports, names);
            Config config = ConfigProvider.getConfig();
            Map<String, String> values = new HashMap<>();
            for (String key : config.getPropertyNames()) {
                if (key.matches("(?i)outbox[._].*")) {
                    values.put(
                            key, requireNonNullElse(config.getConfigValue(key).getValue(), ""));
                }
            }
            KnownSettings.check(values, System.getenv().keySet(), names, configured.names)
                    .forEach(unknown -> System.getLogger("dev.outboxee").log(Level.WARNING, unknown));
            found = new Found(handlers, configured);
        }
        return found;
    }

    private List<Destination> handlers() {
        HandlerDiscovery discovery = beans.getExtension(HandlerDiscovery.class);
        return HandlerDestinations.of(
                discovery.handlers().stream()
                        .map(handler -> new HandlerMethod.Bound(
                                handler.method(), handler.invoker(beans), discovery.usesConnections(handler, beans)))
                        .toList(),
                GuardSettings.settings(),
                transports.conversions(),
                AllBeans.of(beans, DeliveryFilter.class));
    }
}
