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
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The application's handlers as destinations, each with its settings read and checked. That happens on first use and not
 * in {@code @PostConstruct}, where the container would bury an error's message under one of its own.
 */
@ApplicationScoped
public class Destinations implements Subscriber {

    @Inject
    BeanManager beans;

    private @Nullable List<Destination> all;

    synchronized List<Destination> all() {
        if (all == null) {
            all = read();
        }
        return all;
    }

    @Override
    public List<Subscription> subscriptions() {
        return all().stream().map(Destination::subscription).toList();
    }

    /** The topics and their destinations, for the start-up log. */
    String table() {
        List<Handler> handlers = beans.getExtension(HandlerDiscovery.class).handlers();
        if (handlers.isEmpty()) {
            return " It has no handlers.";
        }
        int topics =
                handlers.stream().mapToInt(handler -> handler.topic().length()).reduce("topic".length(), Math::max);
        int names = handlers.stream()
                .mapToInt(handler -> handler.destination().length())
                .reduce("destination".length(), Math::max);
        String row = "%n  %-" + topics + "s  %-" + names + "s  %s";
        return row.formatted("topic", "destination", "handler")
                + handlers.stream()
                        .map(handler -> row.formatted(handler.topic(), handler.destination(), handler))
                        .sorted()
                        .collect(Collectors.joining());
    }

    private List<Destination> read() {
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
                        named.getValue().stream().collect(Collectors.toMap(Handler::topic, Handler::version)),
                        Policy.read(settings.of(named.getKey()), node),
                        named.getValue().stream().anyMatch(handler -> discovery.usesConnections(handler, beans)),
                        new HandlerReceiver(named.getValue(), beans, json)))
                .toList();
    }
}
