package dev.outboxee.shop;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;

/** Confirms orders. A real shop would send an email, and give its provider the event id as the idempotency key. */
@ApplicationScoped
public class Confirmations {

    @OutboxHandler("confirmation-email")
    void send(OrderPlaced event, Delivery delivery) {
        System.out.println("Confirmed order " + event.orderId() + " (event " + delivery.eventId() + ")");
    }
}
