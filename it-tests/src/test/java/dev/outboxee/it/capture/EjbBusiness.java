package dev.outboxee.it.capture;

/** Runs work in an EJB transaction. */
@jakarta.ejb.Stateless
public class EjbBusiness {

    public void run(Runnable work) {
        work.run();
    }
}
