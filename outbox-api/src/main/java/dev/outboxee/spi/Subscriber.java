package dev.outboxee.spi;

import java.util.List;
import java.util.Set;

/** A CDI bean that brings destinations. The store registers them before it routes this node's first event. */
public interface Subscriber {

    List<Subscription> subscriptions();

    /** A destination and the topics that it receives. */
    record Subscription(String destination, Set<String> topics, Rules rules) {}
}
