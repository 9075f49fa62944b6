package dev.outboxee.timer.internal.container;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.EventJson;
import dev.outboxee.spi.Text;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Transport;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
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
    @Any
    Instance<Transport> beans;

    private final Jsonb json = EventJson.create();
    private volatile @Nullable Map<String, Transport> byType;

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
        Sender sender = transport.open(target);
        Policy policy = Policy.read(target.layered(), NodeSettings.read(target.layered()), sender.concurrency());
        return new Destination(
                target.name(),
                revision,
                topics.stream().collect(Collectors.toMap(topic -> topic, topic -> Integer.MAX_VALUE)),
                policy,
                false,
                new SenderReceiver(
                        sender, json, type, type.equals("webhook") ? Text.origin(target.required("url")) : null));
    }

    Map<String, Transport> byType() {
        Map<String, Transport> known = byType;
        if (known == null) {
            known = beans.stream()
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
