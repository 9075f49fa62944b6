package dev.outboxee.webhook.internal;

import dev.outboxee.spi.Settings;
import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Target;
import dev.outboxee.transport.Transport;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** The type {@code webhook}. All endpoints share one pool of connections. */
@ApplicationScoped
public class WebhookTransport implements Transport {
    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    private record Shared(Networks networks, Courier courier) {}

    private @Nullable Shared shared;

    /** Is called at start-up, so a bad setting fails the deployment even if every endpoint is registered later. */
    @Override
    public String type() {
        shared();
        return "webhook";
    }

    @Override
    public Sender open(Target target) {
        return new WebhookSender(
                target, target.timeout(), new Endpoint(target, shared().networks()), shared().courier());
    }

    private synchronized Shared shared() {
        if (shared == null) {
            Config config = ConfigProvider.getConfig();
            Networks networks = new Networks(new Settings(key -> config.getOptionalValue(key, String.class)));
            shared = new Shared(
                    networks, new Courier(new GuardedResolver(SystemDefaultDnsResolver.INSTANCE, networks), threads));
        }
        return shared;
    }

    @PreDestroy
    synchronized void close() {
        if (shared != null) {
            shared.courier().close();
        }
    }
}
