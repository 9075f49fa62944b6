package dev.outboxee.it.delivery;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxHandler;
import dev.outboxee.PermanentFailure;
import jakarta.inject.Inject;

/** A handler on an EJB, whose exceptions the container wraps. */
@jakarta.ejb.Stateless
public class Audit {
    @Inject
    Received received;

    @OutboxHandler("audit")
    public void log(Events.Scripted event, Delivery delivery) {
        received.add("audit", event, delivery);
        if (event.script().equals("refuse")
                && received.calls("audit", event.id()).size() == 1) {
            throw new PermanentFailure("refused");
        }
    }
}
