package dev.outboxee.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** The dispatcher's view of the tables. Every method runs its own short transactions and must be called outside JTA. */
public interface Store {

    /**
     * Brings the schema and this node's routes up to date, if that has not happened yet.
     *
     * @throws StoreUnavailable if the database cannot be reached, so that a later call may succeed
     */
    void open();

    /** Has the listener told the topics of each transaction that commits events on this node. It must not block. */
    void onCommit(Consumer<Set<String>> listener);

    /** Says, in one statement, which of the destinations have work now or later. */
    List<Outlook> poll(Set<String> destinations);

    /**
     * Records outcomes, renews leases and claims more, in one transaction under the destination's lock. A node makes one
     * such call at a time for a destination.
     *
     * @return empty, with nothing changed, if another node holds the lock
     */
    Optional<Reply> exchange(Exchange exchange);

    /** Reads events by id. An id that has no row is missing from the result. */
    Map<UUID, StoredEvent> load(List<UUID> eventIds);

    /** Counts, by topic, the events that nothing subscribes to. */
    Map<String, Long> unrouted();
}
