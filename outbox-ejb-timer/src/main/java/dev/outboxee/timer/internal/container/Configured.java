package dev.outboxee.timer.internal.container;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.spi.Subscriber.Subscription;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.TopicPattern;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.timer.internal.engine.NodeSettings;
import dev.outboxee.timer.internal.engine.Policy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** The destinations that {@code outbox.destinations} lists. */
final class Configured {
    final List<Destination> dispatched = new ArrayList<>();
    final Set<String> names = new TreeSet<>(
            Text.list(GuardSettings.settings().text("destinations").orElse("")));
    final List<Subscription> captured = new ArrayList<>();

    /** The topic, name and type of each subscription. */
    final List<List<String>> rows = new ArrayList<>();

    Configured(Transports transports, Set<String> handlers) {
        // Each transport checks its own settings now, even if no destination is listed.
        transports.byType();
        Config config = ConfigProvider.getConfig();
        Set<String> keys = new TreeSet<>();
        config.getPropertyNames().forEach(keys::add);
        Set<String> everyName = new HashSet<>(handlers);
        everyName.addAll(names);
        for (String name : names) {
            Text.name("A name in outbox.destinations", name, Text.MAX_DESTINATION);
            if (handlers.contains(name)) {
                throw new OutboxException(
                        "outbox.destinations lists " + name + ", which is also an @OutboxHandler's name; rename one, or"
                                + " take it off the list: a handler's settings apply without it");
            }
            SettingsTarget target = new SettingsTarget(name, key -> config.getOptionalValue(key, String.class), keys);
            add(target, transports);
            target.refuseUnread(everyName);
        }
    }

    private void add(SettingsTarget target, Transports transports) {
        String type = target.required("type").toLowerCase(Locale.ROOT);
        Set<String> topics =
                TopicPattern.parseAll(SettingsTarget.prefix(target.name()) + "topics", target.required("topics"));
        if (target.setting("tenant").isPresent()) {
            throw target.refusal(
                    "tenant",
                    "is not possible: a configured destination receives every tenant's events; register an endpoint at run time instead");
        }
        if (type.equals("cdc")) {
            Settings settings = GuardSettings.settings();
            captured.add(new Subscription(
                    target.name(),
                    topics,
                    Policy.read(settings, NodeSettings.read(settings)).rules(),
                    Subscriber.Mode.CDC));
        } else {
            dispatched.add(transports.open(type, target, 0, topics));
        }
        topics.forEach(topic -> rows.add(List.of(topic, target.name(), type)));
    }
}
