package dev.outboxee.it.adoption;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.transaction.Transactional;

/** An application that fires one event as it starts. */
@ApplicationScoped
public class FirstRelease {
    @Outbox("order.created")
    public record Created(@Outbox.Key String id, String name, String dropped) {}

    @Transactional
    void fire(@Observes Startup startup, Event<Created> events) {
        events.fire(new Created("a", "Ada", "x"));
    }

    @OutboxHandler("post")
    String send(Created event) {
        return "first " + event.name();
    }
}
