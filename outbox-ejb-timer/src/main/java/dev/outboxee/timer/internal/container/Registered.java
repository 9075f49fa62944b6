package dev.outboxee.timer.internal.container;

import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Store;
import dev.outboxee.spi.TopicPattern;
import dev.outboxee.timer.internal.engine.Destination;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** The destinations that are registered at run time: checks each before it is stored, and builds it for the engine. */
@ApplicationScoped
public class Registered implements Registry, Destination.Catalog {
    @Inject
    Instance<Store> stores;

    @Inject
    Transports transports;

    private volatile @Nullable Store store;

    @Override
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public void save(String name, @Nullable String tenant, UnaryOperator<Map<String, String>> change) {
        registry().save(name, tenant, before -> {
            Map<String, String> settings = change.apply(before);
            SettingsTarget target = target(name, settings);
            TopicPattern.parseAll("The topics of " + name, target.required("topics"));
            Destination destination = build(target, 0);
            target.refuseUnread(List.of());
            if (destination.policy().shadow()) {
                throw target.refusal("shadow", "is not possible at run time; configure a shadow destination instead");
            }
            if (destination.policy().timeout().compareTo(GuardSettings.longestTimeout()) > 0) {
                throw target.refusal(
                        "delivery.timeout",
                        "exceeds the longest timeout in the configuration ("
                                + Settings.format(GuardSettings.longestTimeout())
                                + "); lower it, or raise outbox.delivery.timeout");
            }
            return settings;
        });
    }

    @Override
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public Optional<Entry> find(String name) {
        return registry().find(name);
    }

    @Override
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public List<Entry> list(@Nullable String tenant) {
        return registry().list(tenant);
    }

    @Override
    public Set<String> types() {
        return transports.byType().keySet();
    }

    @Override
    public Optional<Destination> load(String name) {
        return registry().find(name).map(entry -> build(target(name, entry.settings()), entry.revision()));
    }

    /** It takes whatever was routed to it, so that a change of topics strands nothing. */
    private Destination build(SettingsTarget target, int revision) {
        return transports.open(Registry.typeOf(target.name()).orElseThrow(), target, revision, Set.of("*"));
    }

    private static SettingsTarget target(String name, Map<String, String> settings) {
        String prefix = SettingsTarget.prefix(name);
        Config config = ConfigProvider.getConfig();
        return new SettingsTarget(
                name,
                key -> key.startsWith(prefix)
                        ? Optional.ofNullable(settings.get(key.substring(prefix.length())))
                        : config.getOptionalValue(key, String.class),
                settings.keySet().stream().map(key -> prefix + key).toList());
    }

    private Registry registry() {
        Store known = store;
        if (known == null) {
            known = stores.get();
            store = known;
        }
        return known.registry();
    }
}
