package dev.outboxee.it.adoption;

import dev.outboxee.Downcaster;
import dev.outboxee.Outbox;
import dev.outboxee.OutboxHandler;
import dev.outboxee.Upcaster;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.transaction.Transactional;

/** {@link FirstRelease} with its class, method, topic, handler and one field renamed, a field added, one dropped, and a new topic. */
@ApplicationScoped
public class SecondRelease {
    @Outbox(value = "order.placed", version = 2, formerly = "order.created")
    public record Placed(@Outbox.Key String id, String customer, int added) {}

    @Outbox("order.rated")
    public record Rated(int stars) {}

    @ApplicationScoped
    public static class NameToCustomer implements Upcaster {
        @Override
        public String topic() {
            return "order.placed";
        }

        @Override
        public int from() {
            return 1;
        }

        @Override
        public JsonObject upcast(JsonObject payload) {
            return Json.createObjectBuilder(payload)
                    .remove("name")
                    .add("customer", payload.get("name"))
                    .build();
        }
    }

    @ApplicationScoped
    public static class CustomerToName implements Downcaster {
        @Override
        public String topic() {
            return "order.created";
        }

        @Override
        public int from() {
            return 2;
        }

        @Override
        public JsonObject downcast(JsonObject payload) {
            return Json.createObjectBuilder()
                    .add("name", payload.get("customer"))
                    .build();
        }
    }

    @Transactional
    void fire(@Observes Startup startup, Event<Object> events) {
        events.fire(new Placed("a", "Bo", 7));
        events.fire(new Rated(5));
    }

    @OutboxHandler(value = "mail", formerly = "post")
    String confirm(Placed event) {
        return "second " + event.customer() + event.added();
    }

    @OutboxHandler("ratings")
    String count(Rated event) {
        return event.stars() + " stars";
    }
}
