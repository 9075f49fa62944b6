package dev.outboxee.it.capture;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Runs work in CDI transactions. */
@ApplicationScoped
public class Business {

    @Inject
    Event<Object> events;

    @Inject
    Business self;

    final List<Throwable> observerFailures = new CopyOnWriteArrayList<>();

    @Transactional
    public void run(Runnable work) {
        work.run();
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public void runApart(Runnable work) {
        work.run();
    }

    public List<Throwable> observerFailures() {
        return observerFailures;
    }

    void afterSuccess(@Observes(during = TransactionPhase.AFTER_SUCCESS) Events.Committed committed) {
        Runnable fire = () -> events.fire(new Events.Changed(committed.id(), "after success"));
        try {
            if (committed.ownTransaction()) {
                self.runApart(fire);
            } else {
                fire.run();
            }
        } catch (RuntimeException e) {
            observerFailures.add(e);
        }
    }
}
