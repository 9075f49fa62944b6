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

    @Transactional
    public void place(Order order) {
        entities.persist(order);
        placed.fire(new OrderPlaced(order.id(), order.email(), order.total()));
    }
}
