package dev.outboxee.timer.internal.container;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxException;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Settings;
import dev.outboxee.timer.internal.engine.Policy;
import dev.outboxee.transport.Target;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A destination's own settings, from configuration or from its registration, which notes the ones that were read. */
final class SettingsTarget implements Target {
    private final String name;
    private final String prefix;
    private final Settings settings;
    private final Collection<String> keys;
    private final Set<String> read = ConcurrentHashMap.newKeySet();
    private final String source;

    /** The keys are all that the source has. */
    SettingsTarget(String name, Function<String, Optional<String>> values, Collection<String> keys) {
        this.name = name;
        this.prefix = prefix(name);
        this.keys = keys;
        this.settings = new Settings(key -> {
                    read.add(key);
                    return values.apply(key);
                })
                .of(name);
        this.source = settings.text("source").orElse("/outbox");
        try {
            new URI(source);
        } catch (URISyntaxException e) {
            throw settings.refusal(
                    "source", "is not a URI reference; write one such as /shop or https://shop.example.com");
        }
    }

    static String prefix(String destination) {
        return "outbox.destination." + destination + ".";
    }

    /** These settings over the application's. */
    Settings layered() {
        return settings;
    }

    /** Refuses a setting that nothing asked for. Environment variables are let be: their names do not say whose they are. */
    void refuseUnread(Collection<String> destinations) {
        for (String key : keys) {
            if (key.startsWith(prefix)
                    && !read.contains(key)
                    && System.getenv(variable(key)) == null
                    && destinations.stream()
                            .noneMatch(other -> other.length() > name.length() && key.startsWith(prefix(other)))) {
                throw refusal(
                        key.substring(prefix.length()),
                        "is not a setting of this kind of destination; the nearest is "
                                + KnownSettings.nearest(
                                                key,
                                                read.stream()
                                                        .filter(known -> known.startsWith(prefix))
                                                        .toList())
                                        .substring(prefix.length()));
            }
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Duration timeout() {
        return Policy.timeout(settings);
    }

    @Override
    public Optional<String> setting(String setting) {
        return settings.own(setting);
    }

    @Override
    public String choice(String setting, String... choices) {
        return settings.choice(setting, choices[0], choices);
    }

    @Override
    public Duration duration(String setting, Duration fallback) {
        return settings.duration(setting, fallback, Duration.ofMillis(1));
    }

    @Override
    public Map<String, String> settings(String group, char separator) {
        String start = prefix + group + ".";
        Map<String, String> found = new TreeMap<>();
        for (String key : keys) {
            if (key.startsWith(start) || key.startsWith(variable(start))) {
                String rest = key.substring(start.length());
                String item = System.getenv(variable(key)) == null
                        ? rest
                        : variable(rest).toLowerCase(Locale.ROOT).replace('_', separator);
                setting(group + "." + item).ifPresent(value -> found.put(item, value));
            }
        }
        return found;
    }

    @Override
    public OutboxException refusal(String setting, String complaint) {
        return new OutboxException(
                (Registry.typeOf(name).isPresent() ? "The " + setting + " of " + name : prefix + setting) + " "
                        + complaint);
    }

    @Override
    public Map<String, String> cloudEvent(Delivery delivery) {
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put("specversion", "1.0");
        attributes.put("id", delivery.eventId().toString());
        attributes.put("source", source);
        attributes.put("type", delivery.topic());
        attributes.put("time", delivery.createdAt().toString());
        attributes.put("schemaversion", String.valueOf(delivery.schemaVersion()));
        Optional.ofNullable(delivery.key())
                .filter(key -> !key.isEmpty())
                .ifPresent(key -> attributes.put("subject", key));
        Optional.ofNullable(delivery.tenant())
                .filter(tenant -> !tenant.isEmpty())
                .ifPresent(tenant -> attributes.put("tenant", tenant));
        return attributes;
    }

    static String variable(String key) {
        return key.replaceAll("[^A-Za-z0-9]", "_").toUpperCase(Locale.ROOT);
    }
}
