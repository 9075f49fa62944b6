package dev.outboxee.spi;

import java.util.List;
import java.util.Set;

/** A CDI bean that brings destinations. The store registers them before it routes this node's first event. */
public interface Subscriber {
    List<Subscription> subscriptions();

    /** How a destination takes its events. */
    enum Mode {
        DISPATCHED,
        /** Dispatched, and given only the events that are fired in the mode {@code shadow}. */
        SHADOW,
        /** Left to change data capture: its events are marked, and get no deliveries. */
        CDC
    }

    /**
     * A destination and the {@link TopicPattern topics} that it receives.
     *
     * @param startPaused whether it is paused from when it gets its first route until an operator resumes it
     */
    record Subscription(
            String destination,
            Set<String> topics,
            Rules rules,
            Mode mode,
            boolean startPaused,
            Set<String> formerNames) {
        public Subscription(String destination, Set<String> topics, Rules rules) {
            this(destination, topics, rules, Mode.DISPATCHED);
        }

        public Subscription(String destination, Set<String> topics, Rules rules, Mode mode) {
            this(destination, topics, rules, mode, false, Set.of());
        }
    }
}
