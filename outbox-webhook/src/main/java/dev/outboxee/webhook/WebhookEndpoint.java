package dev.outboxee.webhook;

import dev.outboxee.OutboxException;
import dev.outboxee.WebhookSignatures;
import dev.outboxee.spi.Text;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An endpoint to {@link Webhooks#save save}. What is not given keeps its stored value. Each method returns a changed copy. */
public final class WebhookEndpoint {
    private final String name;
    private final @Nullable String tenant;
    private final Map<String, String> settings;

    private WebhookEndpoint(String name, @Nullable String tenant, Map<String, String> settings) {
        this.name = name;
        this.tenant = tenant;
        this.settings = settings;
    }

    /**
     * An endpoint that only ever receives this tenant's events.
     *
     * @param name unique across tenants: at most 90 ASCII letters, digits, dots, hyphens and underscores
     */
    public static WebhookEndpoint forTenant(String name, String tenant) {
        if (tenant == null || tenant.isBlank() || tenant.length() > 255 || !Text.storable(tenant)) {
            throw new OutboxException(
                    "The endpoint " + name + " needs a tenant of 1 to 255 characters; give one, or use forAllTenants");
        }
        return new WebhookEndpoint(name, tenant, Map.of());
    }

    /** An endpoint that receives every tenant's events, and those without a tenant. */
    public static WebhookEndpoint forAllTenants(String name) {
        return new WebhookEndpoint(name, null, Map.of());
    }

    /** Where to post. */
    public WebhookEndpoint url(String url) {
        return setting("url", url);
    }

    /** The topics, or patterns such as {@code order.*}. */
    public WebhookEndpoint topics(String... topics) {
        return setting("topics", String.join(",", topics));
    }

    /** The signing secret, such as {@link WebhookSignatures#newSecret()} makes. It replaces all earlier ones at once. */
    public WebhookEndpoint secret(String secret) {
        return setting("secret", secret).setting("previous-secret", "").setting("previous-secret-until", "");
    }

    /** A header for every request, such as {@code Authorization}. An empty value removes it. */
    public WebhookEndpoint header(String header, String value) {
        return setting("header." + header.strip().toLowerCase(Locale.ROOT), value);
    }

    /** Any setting of a destination, such as {@code rate} or {@code retry.max-attempts}. An empty value restores the default. */
    public WebhookEndpoint setting(String setting, String value) {
        if (value == null) {
            throw new OutboxException("The " + setting + " of the endpoint " + name + " is null; give a value");
        }
        Map<String, String> changed = new TreeMap<>(settings);
        changed.put(setting, value.strip());
        return new WebhookEndpoint(name, tenant, changed);
    }

    String name() {
        return name;
    }

    @Nullable
    String tenant() {
        return tenant;
    }

    Map<String, String> over(Map<String, String> stored) {
        Map<String, String> merged = new TreeMap<>(stored);
        merged.putAll(settings);
        merged.values().removeIf(String::isEmpty);
        return merged;
    }

    @Override
    public String toString() {
        return "Webhook endpoint " + name;
    }
}
