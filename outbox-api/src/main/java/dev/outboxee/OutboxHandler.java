package dev.outboxee;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method of a CDI bean that receives {@link Outbox} events, at least once each. It takes the event and
 * optionally a {@link Delivery}, and returns nothing or a string, which is kept as the receipt.
 *
 * <p>Returning means delivered. Throwing means a later retry, except for {@link PermanentFailure} and {@link
 * RetryLater}. The method runs with the request context active and with no transaction unless it starts its own.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OutboxHandler {

    /**
     * The destination's name, which is stored with each delivery: at most 100 ASCII letters, digits, dots, hyphens and
     * underscores. Methods that share a name share one order per key.
     */
    String value();

    /** The destination's earlier names, whose routes and open deliveries it takes over. */
    String[] formerly() default {};
}
