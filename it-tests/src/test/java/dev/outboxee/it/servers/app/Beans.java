package dev.outboxee.it.servers.app;

import dev.outboxee.OutboxHandler;
import jakarta.ejb.Stateless;

/** The EJB module's bean. */
@Stateless
public class Beans {
    public void inTransaction(Runnable work) {
        work.run();
    }

    @OutboxHandler("ejb")
    public String handle(Model.Changed event) {
        return event.note();
    }
}
