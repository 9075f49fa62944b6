package dev.outboxee.spi;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The dispatcher's view of the tables. Every method runs its own short transactions and must be called outside JTA. */
public interface Store {

    /**
     * Brings the schema and this node's routes up to date, if that has not happened yet.
     *
     * @throws StoreUnavailable if the database cannot be reached, so that a later call may succeed
     */
    void open();

    /** Has the listener told of work that this node itself commits, so that it need not wait for a poll. */
    void listen(Listener listener);

    /** Is called right after a commit, and must not block. */
    interface Listener {
        /** The destinations may have new work. {@code firstDue} is the earliest end of a delay in it, if there is one. */
        void woken(Set<String> destinations, @Nullable Instant firstDue);
    }

    /** Says which of these and of the registered destinations have work now or later. */
    List<Outlook> poll(Set<String> destinations);

    /**
     * Records outcomes, renews leases and claims more, in one transaction under the destination's lock. A node makes one
     * such call at a time for a destination.
     *
     * @return empty, with nothing changed, if another node holds the lock
     */
    Optional<Reply> exchange(Exchange exchange);

    /** Reads events by id. An id that has no row, or has been erased, is missing from the result. */
    Map<UUID, StoredEvent> load(List<UUID> eventIds);

    /**
     * Tells the cluster that this node is alive, what it serves, and what it has delivered since the last call.
     *
     * @return a recent census, which is taken anew as often as its cost allows
     */
    Census survey(List<Service> services);

    /** Takes back what {@link #survey} told. */
    void leave();

    /** Reads the modes that operators have set. */
    void refreshModes();

    /** Does one batch of a backfill if one is due, and says whether it did. */
    boolean backfill();

    /** Does one small batch of purging or timed erasure, and says whether there is more to do at once. */
    boolean purge(Retention retention);

    /** Keeps the settings of registered destinations, and does not check them. */
    Registry registry();

    /** Forgets some of what the inbox noted before that time, and says whether there may be more. */
    boolean purgeInbox(Instant before);
}
