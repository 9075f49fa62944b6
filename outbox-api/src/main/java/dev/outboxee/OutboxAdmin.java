package dev.outboxee;

import java.util.UUID;

/** Resolves dead letters. Inject it. Each call commits by itself, outside the caller's transaction, and may be repeated. */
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
}
