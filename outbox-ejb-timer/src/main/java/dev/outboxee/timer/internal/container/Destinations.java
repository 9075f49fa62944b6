package dev.outboxee.timer.internal.container;

import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
                .forEach(handler -> rows.add(List.of(handler.topic(), handler.destination(), handler.toString())));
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
            found = new Found(
                    handlers,
                    new Configured(
                            transports, handlers.stream().map(Destination::name).collect(Collectors.toSet())));
        }
        return found;
    }

    private List<Destination> handlers() {
        Settings settings = GuardSettings.settings();
        NodeSettings node = NodeSettings.read(settings);
        // The defaults are checked even if no handler uses them.
        Policy.read(settings, node);
        HandlerDiscovery discovery = beans.getExtension(HandlerDiscovery.class);
        Jsonb json = EventJson.create();
        return discovery.handlers().stream()
                .collect(Collectors.groupingBy(Handler::destination, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(named -> new Destination(
                        named.getKey(),
                        0,
                        named.getValue().stream().collect(Collectors.toMap(Handler::topic, Handler::version)),
                        Policy.read(settings.of(named.getKey()), node),
                        named.getValue().stream().anyMatch(handler -> discovery.usesConnections(handler, beans)),
                        new HandlerReceiver(named.getValue(), beans, json)))
                .toList();
    }
}
