package dev.outboxee.it.servers.app;

import jakarta.ejb.Stateless;
import dev.outboxee.OutboxHandler;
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
