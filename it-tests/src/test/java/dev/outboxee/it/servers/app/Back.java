package dev.outboxee.it.servers.app;

import dev.outboxee.Delivery;
import dev.outboxee.DeliveryFilter;
import dev.outboxee.Inbox;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;

/** The second WAR's handler, which writes to the database, and its filter. */
@ApplicationScoped
public class Back {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Inbox inbox;

    @OutboxHandler("back")
    @Transactional
    public String handle(Model.Changed event, Delivery delivery) {
        inbox.once(
                "back",
                delivery.eventId(),
                () -> entities.persist(new Item("copy-" + delivery.eventId(), event.note())));
        return event.note();
    }

    @ApplicationScoped
    public static class NotFirst implements DeliveryFilter {
        @Override
        public String name() {
            return "not-first";
        }

        @Override
        public boolean accepts(Delivery delivery) {
            return !delivery.payload().contains("\"note\":\"0\"");
        }
    }
}
