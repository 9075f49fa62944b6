package dev.outboxee.timer.internal.engine;

import dev.outboxee.OutboxHandler;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Subscriber;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A receiver that this node can deliver to.
 *
 * @param versions its topics, each with the highest schema version that it can read
 * @param transactional whether a delivery is likely to hold one of the application's connections
 */
public record Destination(
        String name, Map<String, Integer> versions, Policy policy, boolean transactional, Receiver receiver) {

    /** Takes one delivery. */
    public interface Receiver {

        /** Returns the receipt, if there is one, or throws as an {@link OutboxHandler} does. */
        @Nullable
        String receive(StoredEvent event, int attempt) throws Throwable;
    }

    public Subscriber.Subscription subscription() {
        return new Subscriber.Subscription(name, versions.keySet(), policy.rules());
    }
}
