package dev.outboxee;

import dev.outboxee.admin.AuditEntry;
import dev.outboxee.admin.Backfill;
import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.DestinationInfo;
import dev.outboxee.admin.ErrorGroup;
import dev.outboxee.admin.EventInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.NotFound;
import dev.outboxee.admin.Overview;
import dev.outboxee.admin.Page;
import dev.outboxee.admin.Parity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds out why events wait, and mends them, for the whole cluster. Inject it. Each call commits by itself, outside the
 * caller's transaction. Every action is safe to repeat, and is audited when it changes something. A reason may be blank,
 * except where events are given up. What it returns has {@link Outbox.Sensitive} values masked.
 *
 * <p>Bad input is an {@link OutboxException}, and an unknown destination is {@link NotFound}.
 */
public interface OutboxAdmin {
    /** The same, with that name in the audit log in place of {@code application}. */
    OutboxAdmin as(String actor);

    /**
     * The deliveries that match, newest event first.
     *
     * @param after the last page's {@link Page#next()}, or null for the first page
     * @param limit from 1 to 200
     */
    Page<DeliveryInfo> search(Filter filter, @Nullable String after, int limit);

    /** How many deliveries match. */
    long count(Filter filter);

    /** An event with the story of each of its deliveries. Empty if it never committed, or has been purged. */
    Optional<EventInfo> event(UUID eventId);

    /** The 200 largest groups of dead letters that failed alike. */
    List<ErrorGroup> deadLetters();

    /** Each destination's backlog and its last half hour. Those registered at run time are summed by type. */
    Overview overview();

    /** The destinations that were registered at run time and have the text in their name or tenant, by name. */
    Page<DestinationInfo> endpoints(String text, @Nullable String after, int limit);

    /** The audit log, newest first. */
    Page<AuditEntry> audit(@Nullable String after, int limit);

    /**
     * Gives a dead letter a new set of attempts, in its old place in its key's order, or retries a failed delivery now.
     *
     * @return false if the delivery is neither
     * @throws Conflict if the event has been erased
     */
    boolean replay(UUID eventId, String destination, String reason);

    /**
     * Puts a new event, with another payload, in a dead letter's place at one destination. It has a new id, so that no
     * receiver takes it for a repeat. The original is kept, with its delivery discarded.
     *
     * @param payload JSON, in which a mask that is left as it was shown stands for the value that it hides
     * @return the new id, or empty if the delivery is not a dead letter
     * @throws Conflict if the event has been erased
     */
    Optional<UUID> editAndReplay(UUID eventId, String destination, String payload, String reason);

    /**
     * Gives up on a delivery, and releases the events that wait behind it.
     *
     * @return false if it has finished, or is being delivered at this moment
     */
    boolean discard(UUID eventId, String destination, String reason);

    /**
     * Replays what matches, which is dead letters unless the filter names a status, and returns how many. It skips erased
     * events, commits in batches, and shows its progress in the audit log.
     *
     * @param expected the {@link #count} that the caller has seen
     * @throws Conflict if more than that match now; nothing is then changed
     */
    long replayAll(Filter filter, long expected, String reason);

    /** Discards what matches, in the manner of {@link #replayAll}. */
    long discardAll(Filter filter, long expected, String reason);

    /** Stops claims for a destination, which keeps its backlog. What a node has already claimed may still be sent. */
    void pause(String destination, String reason);

    /** Ends a pause, whether an operator or the receiver asked for it. */
    void resume(String destination, String reason);

    /** Limits a destination to a rate such as {@code 100/s}, until it is given {@code none}. A slower setting still holds. */
    void throttle(String destination, String rate, String reason);

    /**
     * Stops routing a topic or pattern, written as it was subscribed, to a destination, and discards what waits only because
     * of it. Deploy without the subscription first: a node that starts with it adds it again.
     */
    void unsubscribe(String destination, String topic, String reason);

    /** Unsubscribes a destination from everything, and forgets its settings if it was registered at run time. */
    void retire(String destination, String reason);

    /**
     * Erases the payloads, headers and errors of one key's events, archived ones too, and discards their open deliveries.
     *
     * @param tenant null for the events that have none
     * @return how many events were erased
     */
    long eraseKey(@Nullable String tenant, String key, String reason);

    /** Erases all of a tenant's events, in the manner of {@link #eraseKey}. */
    long eraseTenant(String tenant, String reason);

    /**
     * Sets a topic's {@link Cutover} mode over its setting, such as {@code shadow} or {@code on for 10%, shadow}, until it is given
     * {@code configured}. Other nodes follow within about five seconds.
     */
    void setMode(String topic, String mode, String reason);

    /** The modes that {@link #setMode} has set, by topic. */
    Map<String, String> modes();

    /** Compares a topic's inline calls with its shadow deliveries since that time, as far as they are retained. */
    Parity parity(String topic, Instant since);

    /**
     * Starts a backfill, which the dispatching nodes carry out and resume after any restart. A repeat returns its progress.
     *
     * @throws Conflict if its name belongs to a different one
     */
    Backfill.Progress backfill(Backfill backfill, String reason);

    /** All backfills, newest first. */
    List<Backfill.Progress> backfills();

    /** Ends a backfill. The deliveries that it has added stay. */
    void cancelBackfill(String name, String reason);
}
