package dev.outboxee.it.admin;

import dev.outboxee.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.List;

/** An application whose one event has a sensitive part that is nested. */
@ApplicationScoped
@Path("signup")
public class Signup {
    @ApplicationPath("/")
    public static class Root extends Application {}

    public record Contact(@Outbox.Sensitive String phone) {}

    @Outbox("user.new")
    public record Joined(List<Contact> contacts) {}

    @Inject
    Event<Joined> joined;

    @GET
    @Transactional
    public String signUp() {
        joined.fire(new Joined(List.of(new Contact("555-0100"))));
        return "joined";
    }
}
