package dev.outboxee.shop;

import dev.outboxee.Inbox;
import dev.outboxee.WebhookSignatures;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.Json;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Stands for another service. It checks each webhook's signature, and acts once however often an event arrives. */
@Path("warehouse")
@ApplicationScoped
public class Warehouse {
    @Inject
    @ConfigProperty(name = "warehouse.secret")
    String secret;

    @Inject
    Inbox inbox;

    @POST
    public Response receive(@Context HttpHeaders headers, byte[] body) {
        if (!WebhookSignatures.of(secret).verify(headers::getHeaderString, body)) {
            return Response.status(Response.Status.UNAUTHORIZED).build();
        }
        String order = Json.createReader(new ByteArrayInputStream(body))
                .readObject()
                .getJsonObject("data")
                .getString("orderId");
        inbox.once(
                "warehouse",
                headers.getHeaderString("webhook-id"),
                () -> System.out.println("The warehouse packs order " + order));
        return Response.noContent().build();
    }
}
