package dev.outboxee;

/** A CDI bean that chooses the events of the destinations whose setting {@code filter} names it. */
public interface DeliveryFilter {
    /** The name for that setting. */
    String name();

    /** False discards the delivery, and its key goes on. Throwing fails the attempt. The payload is in the destination's version. */
    boolean accepts(Delivery delivery);
}
