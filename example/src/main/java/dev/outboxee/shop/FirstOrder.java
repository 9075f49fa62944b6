package dev.outboxee.shop;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import java.math.BigDecimal;

/** Places one order at start-up, so that there is something to see. */
@ApplicationScoped
public class FirstOrder {

    void place(@Observes Startup startup, Orders orders) {
        Order order = new Order("customer@example.com", new BigDecimal("19.90"));
        orders.place(order, "en");
        System.out.println("Placed order " + order.id());
    }
}
