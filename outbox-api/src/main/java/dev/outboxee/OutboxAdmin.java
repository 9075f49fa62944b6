package dev.outboxee;

import java.util.UUID;

/**
 * Resolves dead letters and controls destinations, for the whole cluster. Inject it. Each call commits by itself, outside the
 * caller's transaction, and may be repeated. An unknown destination is an {@link OutboxException}.
 */
public interface OutboxAdmin {
    /**
     * Gives a dead letter a new set of attempts, in its old place in its key's order.
     *
     * @return false if the event is not a dead letter at that destination
     */
    boolean replay(UUID eventId, String destination);

    /**
     * Gives up on a dead letter, keeps the reason, and releases the events that wait behind it.
     *
     * @return false if the event is not a dead letter at that destination
     */
    boolean discard(UUID eventId, String destination, String reason);

    /** Stops claims for a destination, which keeps its backlog. What a node has already claimed may still be sent. */
    void pause(String destination);

    /** Ends a pause, whether an operator or the receiver asked for it. */
    void resume(String destination);

    /**
     * Stops routing a topic or pattern, written as it was subscribed, to a destination, and discards what waits only because
     * of it. Deploy without the subscription first: a node that starts with it adds it again.
     */
    void unsubscribe(String destination, String topic, String reason);

    /** Unsubscribes a destination from everything, and forgets its settings if it was registered at run time. */
    void retire(String destination, String reason);
}
