package dev.outboxee.it.broker;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import java.time.Instant;

/** An application that fires numbered events, and knows nothing of where they go. */
@ApplicationScoped
@Path("/")
public class Feed {
    static final int KEYS = 10;

    @ApplicationPath("/")
    public static class Root extends Application {}

    @Outbox("order.placed")
    public record Placed(
            int number,
            @Outbox.Key String key,
            @Outbox.Tenant String tenant,
            @Outbox.Header("sales.channel") String channel,
            String padding) {}

    @Outbox("order.reminder")
    public record Reminder(
            @Outbox.NotBefore Instant at,
            @Outbox.DeduplicationKey String once) {}

    @Outbox("user.created")
    public record Private(String secret) {}

    @Inject
    Event<Object> events;

    @Inject
    OutboxAdmin admin;

    /** The first event is padded, and one of another topic follows the last. */
    @GET
    @Path("fire")
    @Transactional
    public String fire(@QueryParam("from") int from, @QueryParam("to") int to, @QueryParam("pad") int pad) {
        for (int number = from; number < to; number++) {
            events.fire(new Placed(
                    number,
                    "ké" + number % KEYS,
                    number % 2 == 0 ? "acme" : null,
                    "web",
                    "x".repeat(number == from ? pad : 0)));
        }
        events.fire(new Private("not for the broker"));
        return "fired";
    }

    @GET
    @Path("remind")
    @Transactional
    public String remind(@QueryParam("once") String once) {
        try {
            events.fire(new Reminder(once == null ? Instant.now().plusSeconds(60) : null, once));
            return "fired";
        } catch (OutboxException e) {
            return e.getMessage();
        }
    }

    @GET
    @Path("admin")
    public String administer(@QueryParam("do") String act, @QueryParam("to") String destination) {
        switch (act) {
            case "pause" -> admin.pause(destination, "");
            case "resume" -> admin.resume(destination, "");
            default -> admin.retire(destination, "Replaced");
        }
        return "done";
    }

    @OutboxHandler("local")
    void handle(Placed event) {
        System.out.println("Handled " + event.number() + ".");
    }
}
