package dev.outboxee.shop;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxHandler;
import dev.outboxee.PermanentFailure;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Set;

/** Confirms orders. A real shop would send an email, and give its provider the event id as the idempotency key. */
@ApplicationScoped
public class Confirmations {
    private static final Set<String> LANGUAGES = Set.of("en", "de", "fr");

    @OutboxHandler("confirmation-email")
    void send(OrderPlaced event, Delivery delivery) {
        if (!LANGUAGES.contains(event.language())) {
            throw new PermanentFailure("There is no template in '" + event.language() + "' for " + event.email());
        }
        System.out.println("Confirmed order " + event.orderId() + " (event " + delivery.eventId() + ")");
    }

    /** It has the same name, so no update overtakes its order's confirmation. */
    @OutboxHandler("confirmation-email")
    void send(OrderUpdated event) {
        System.out.println("Told the customer that order " + event.orderId() + " is " + event.status());
    }
}
