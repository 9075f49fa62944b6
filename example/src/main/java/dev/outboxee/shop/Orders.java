package dev.outboxee.shop;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;

/** Places orders. The order and its event commit together, or neither does. */
@ApplicationScoped
public class Orders {

    @PersistenceContext
    EntityManager entities;

    @Inject
    Event<OrderPlaced> placed;

    @Inject
    Event<OrderUpdated> updated;

    @Transactional
    public void place(Order order, String language) {
        entities.persist(order);
        placed.fire(new OrderPlaced(order.id(), order.email(), order.total(), language));
    }

    /** Returns false if there is no such order. */
    @Transactional
    public boolean update(String id, String status) {
        Order order = entities.find(Order.class, id);
        if (order != null) {
            order.status(status);
            updated.fire(new OrderUpdated(id, order.status()));
        }
        return order != null;
    }
}
