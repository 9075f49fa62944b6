package dev.outboxee.timer.internal.container;

import dev.outboxee.DeliveryFilter;
import dev.outboxee.Downcaster;
import dev.outboxee.OutboxException;
import dev.outboxee.Upcaster;
import dev.outboxee.spi.AllBeans;
import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.TopicPattern;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Transport;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes destinations from settings, through the application's {@link Transport} beans. */
@ApplicationScoped
public class Transports {
    private static final List<String> SHIPPED = List.of("webhook", "kafka", "jms");

    @Inject
    BeanManager beans;

    private final Jsonb json = EventJson.create();
    private volatile @Nullable Map<String, Transport> byType;

    Conversions conversions() {
        return new Conversions(AllBeans.of(beans, Upcaster.class), AllBeans.of(beans, Downcaster.class));
    }

    Destination open(String type, SettingsTarget target, int revision, Set<String> topics) {
        Transport transport = byType().get(type);
        if (transport == null) {
            throw target.refusal(
                    "type",
                    "(" + type + ") "
                            + (SHIPPED.contains(type)
                                    ? "needs the dependency dev.outboxee:outbox-" + type + "; add it"
                                    : "is unknown; write webhook, kafka, jms, cdc or the type of a Transport bean"));
        }
        Shaping shaping = new Shaping(target.layered(), conversions(), AllBeans.of(beans, DeliveryFilter.class));
        Map<String, Integer> versions = new HashMap<>();
        topics.forEach(topic -> versions.put(topic, Integer.MAX_VALUE));
        for (String pinned : shaping.limits.keySet()) {
            if (TopicPattern.parseAll("The topics", target.required("topics")).stream()
                    .noneMatch(pattern -> new TopicPattern(pattern).matches(pinned))) {
                throw target.refusal("versions", "names " + pinned + ", which is not among the destination's topics");
            }
        }
        versions.putAll(shaping.limits);
        Sender sender = transport.open(target);
        Policy policy = Policy.read(target.layered(), NodeSettings.read(target.layered()), sender.concurrency());
        return new Destination(
                target.name(),
                revision,
                topics,
                versions,
                Set.of(),
                policy,
                false,
                new SenderReceiver(
                        sender,
                        shaping,
                        json,
                        type,
                        type.equals("webhook") ? Text.origin(target.required("url")) : null));
    }

    Map<String, Transport> byType() {
        Map<String, Transport> known = byType;
        if (known == null) {
            known = AllBeans.of(beans, Transport.class).stream()
                    .collect(Collectors.toMap(
                            transport -> transport.type().toLowerCase(Locale.ROOT),
                            transport -> transport,
                            (one, other) -> {
                                throw new OutboxException(
                                        "Two Transport beans have the type " + one.type() + "; rename one");
                            }));
            byType = known;
        }
        return known;
    }
}
