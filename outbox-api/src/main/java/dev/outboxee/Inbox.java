package dev.outboxee;

import java.util.UUID;

/**
 * Makes a consumer safe against repeats. Inject it. It remembers an event for {@code outbox.inbox.retention}: 30 days by
 * default, and always longer than this application's own retries last.
 */
public interface Inbox {
    /** The consumer's work. */
    interface Work<E extends Exception> {
        void run() throws E;
    }

    /**
     * Runs the work unless it has committed before for this consumer and event. The note of that is written in the caller's
     * transaction, or in a new one around the work if there is none, and work that throws rolls it back. A copy that arrives
     * meanwhile waits, and runs only if this one rolls back.
     *
     * @param consumer at most 100 ASCII letters, digits, dots, hyphens and underscores
     * @param eventId the sender's id of the event, such as a {@code webhook-id} header
     * @return false if the event is a repeat
     */
    <E extends Exception> boolean once(String consumer, String eventId, Work<E> work) throws E;

    /** The same, for {@link Delivery#eventId()}. */
    <E extends Exception> boolean once(String consumer, UUID eventId, Work<E> work) throws E;
}
