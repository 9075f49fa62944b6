package dev.outboxee.timer.internal.container;

import dev.outboxee.DeliveryFilter;
import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.Settings;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import jakarta.json.bind.Jsonb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Groups handler methods into destinations, with no container. */
public final class HandlerDestinations {
    private HandlerDestinations() {}

    /** What is wrong with the methods together. */
    public static List<String> clashes(List<HandlerMethod> methods) {
        List<String> problems = new ArrayList<>();
        Map<String, HandlerMethod> seen = new HashMap<>();
        Map<String, String> owners = new HashMap<>();
        methods.forEach(method -> owners.put(method.destination(), method.destination()));
        for (HandlerMethod method : methods) {
            for (String topic : method.topics()) {
                HandlerMethod other = seen.putIfAbsent(method.destination() + " " + topic, method);
                if (other != null) {
                    problems.add("@OutboxHandler(\"" + method.destination() + "\") is on both " + other + " and "
                            + method + " for the topic " + topic + "; give them different names, or remove one");
                }
            }
            for (String former : method.formerNames()) {
                if (former.equals(method.destination())
                        || !owners.computeIfAbsent(former, name -> method.destination())
                                .equals(method.destination())) {
                    problems.add(
                            method + " gives " + former
                                    + " as a former name, which a handler still has or also claims; rename all the methods of a name together");
                }
            }
        }
        return problems;
    }

    public static List<Destination> of(
            List<HandlerMethod.Bound> handlers,
            Settings settings,
            Conversions conversions,
            List<DeliveryFilter> filters) {
        NodeSettings node = NodeSettings.read(settings);
        // The defaults are checked even if no handler uses them.
        Policy.read(settings, node);
        Jsonb json = EventJson.create();
        List<Destination> destinations = new ArrayList<>();
        handlers.stream()
                .collect(Collectors.groupingBy(
                        handler -> handler.method().destination(), TreeMap::new, Collectors.toList()))
                .forEach((name, own) -> {
                    Settings view = settings.of(name);
                    if (view.overrides("versions")) {
                        throw view.refusal(
                                "versions", "is for transports; a handler takes the version of its event class");
                    }
                    Map<String, Integer> versions = new HashMap<>();
                    Set<String> formerNames = new TreeSet<>();
                    for (HandlerMethod.Bound handler : own) {
                        HandlerMethod method = handler.method();
                        conversions.check(method.topic(), method.version(), method.toString());
                        method.topics().forEach(topic -> versions.put(topic, method.version()));
                        formerNames.addAll(method.formerNames());
                    }
                    destinations.add(new Destination(
                            name,
                            0,
                            versions.keySet(),
                            versions,
                            formerNames,
                            Policy.read(view, node),
                            own.stream().anyMatch(HandlerMethod.Bound::transactional),
                            new HandlerReceiver(own, conversions, new Shaping(view, conversions, filters), json)));
                });
        return destinations;
    }

    /** The binding that reads a class of events. */
    public static Jsonb reader(Class<?> eventType) {
        return new PayloadShape("A handler", eventType).hasAwkwardRecord()
                ? new RecordReader().json
                : EventJson.create();
    }
}
