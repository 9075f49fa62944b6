package dev.outboxee.it.servers.app;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import java.util.stream.IntStream;

/** A business transaction's parts. In the EAR it is in {@code lib}. */
@ApplicationScoped
public class Work {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Event<Object> events;

    public void create(String id, int changes) {
        entities.persist(new Item(id, ""));
        events.fire(new Model.Unheard(id));
        IntStream.range(0, changes).forEach(i -> events.fire(new Model.Changed(id, "" + i)));
    }

    public void change(String id, String note) {
        entities.find(Item.class, id).note(note);
        events.fire(new Model.Changed(id, note));
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public void apart(Runnable work) {
        work.run();
    }
}
