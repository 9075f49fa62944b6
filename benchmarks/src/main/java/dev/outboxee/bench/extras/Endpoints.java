package dev.outboxee.bench.extras;

import dev.outboxee.WebhookSignatures;
import dev.outboxee.webhook.WebhookEndpoint;
import dev.outboxee.webhook.Webhooks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;

/** Registers an endpoint for each of the loads' tenants. */
@ApplicationScoped
@Path("endpoints")
public class Endpoints {
    @Inject
    Webhooks webhooks;

    @POST
    public void register(@QueryParam("count") int count, @QueryParam("url") String url) {
        for (int i = 0; i < count; i++) {
            webhooks.save(WebhookEndpoint.forTenant("e" + i, "tenant-" + i)
                    .url(url + i)
                    .topics("bench.*")
                    .secret(WebhookSignatures.newSecret()));
        }
    }
}
