package dev.outboxee.webhook;

import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.spi.AllBeans;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Text;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Registers webhook endpoints for the whole cluster. Inject it. Each call commits by itself, outside the caller's
 * transaction. It needs {@code outbox.encryption-key}.
 */
@ApplicationScoped
public class Webhooks {
    private static final String PREFIX = "webhook:";
    private static final int MAX_NAME = 90;

    /**
     * A stored endpoint, without its secrets and its headers' values.
     *
     * @param destination its name for {@link OutboxAdmin}, in the tables and in the log
     * @param tenant null if it receives every tenant's events
     * @param paused whether it answered 410, or an operator paused it
     */
    public record Info(
            String name,
            String destination,
            @Nullable String tenant,
            String url,
            List<String> topics,
            List<String> headers,
            Map<String, String> settings,
            boolean paused) {}

    @Inject
    BeanManager beans;

    @Inject
    OutboxAdmin admin;

    /**
     * Creates or changes an endpoint. A change applies to its backlog too, and a new URL ends a pause.
     *
     * @throws OutboxException if a setting is wrong or the name belongs to another tenant; nothing is then changed
     */
    public void save(WebhookEndpoint endpoint) {
        String destination = destination(endpoint.name());
        AtomicBoolean moved = new AtomicBoolean();
        registry().save(destination, endpoint.tenant(), stored -> {
            Map<String, String> settings = endpoint.over(stored);
            moved.set(!stored.isEmpty() && !Objects.equals(stored.get("url"), settings.get("url")));
            return settings;
        });
        if (moved.get()) {
            admin.resume(destination, "The endpoint has a new URL");
        }
    }

    /** Changes the secret, and goes on signing with the old one too for that long, so that the receiver can follow. */
    public void rotateSecret(String name, String secret, Duration overlap) {
        Registry.Entry entry = registry()
                .find(destination(name))
                .orElseThrow(() -> new OutboxException("There is no webhook endpoint named " + name));
        WebhookEndpoint change = WebhookEndpoint.forAllTenants(name)
                .secret(secret)
                .setting("previous-secret-until", Instant.now().plus(overlap).toString());
        registry()
                .save(
                        entry.name(),
                        entry.tenant(),
                        stored -> secret.strip().equals(stored.get("secret"))
                                ? stored
                                : change.setting("previous-secret", stored.getOrDefault("secret", ""))
                                        .over(stored));
    }

    /** The endpoint of that name. */
    public Optional<Info> find(String name) {
        return registry().find(destination(name)).map(Webhooks::info);
    }

    /** A tenant's endpoints, by name. */
    public List<Info> list(String tenant) {
        return infos(requireNonNull(tenant, "tenant"));
    }

    /** The endpoints that receive every tenant's events, by name. */
    public List<Info> listForAllTenants() {
        return infos(null);
    }

    /** Removes an endpoint with its secrets, discards its backlog, and returns false if there was none. */
    public boolean remove(String name) {
        boolean known = registry().find(destination(name)).isPresent();
        if (known) {
            admin.retire(destination(name), "The endpoint was removed");
        }
        return known;
    }

    private List<Info> infos(@Nullable String tenant) {
        return registry().list(tenant).stream()
                .filter(entry -> entry.name().startsWith(PREFIX))
                .map(Webhooks::info)
                .toList();
    }

    private static Info info(Registry.Entry entry) {
        Map<String, String> settings = new TreeMap<>(entry.settings());
        List<String> headers = settings.keySet().stream()
                .filter(key -> key.startsWith("header."))
                .map(key -> key.substring("header.".length()))
                .toList();
        String url = requireNonNull(settings.remove("url"));
        List<String> topics = Text.list(requireNonNull(settings.remove("topics")));
        settings.keySet().removeIf(key -> key.startsWith("header.") || key.endsWith("secret"));
        return new Info(
                entry.name().substring(PREFIX.length()),
                entry.name(),
                entry.tenant(),
                url,
                topics,
                headers,
                Map.copyOf(settings),
                entry.paused());
    }

    private static String destination(String name) {
        return PREFIX + Text.name("The name of a webhook endpoint", name, MAX_NAME);
    }

    private Registry registry() {
        return AllBeans.of(beans, Registry.class).get(0);
    }
}
