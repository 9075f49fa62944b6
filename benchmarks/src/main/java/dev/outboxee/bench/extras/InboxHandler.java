package dev.outboxee.bench.extras;

import dev.outboxee.Delivery;
import dev.outboxee.Inbox;
import dev.outboxee.OutboxHandler;
import dev.outboxee.bench.app.Outgoing;
import dev.outboxee.bench.app.Runs;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** Takes each event through the inbox, in a transaction of its own. */
@ApplicationScoped
public class InboxHandler {
    @Inject
    Runs runs;

    @Inject
    Inbox inbox;

    @OutboxHandler("inbox")
    void receive(Outgoing event, Delivery delivery) {
        inbox.once("bench", delivery.eventId(), () -> runs.arrived(event, 0));
    }
}
