package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.StoredEvent;
import org.jspecify.annotations.Nullable;

/** A claimed delivery on this node. Times are the engine's nanoseconds. */
final class Job {
    final Claim claim;

    /** Null if the event's row has gone. */
    final @Nullable StoredEvent event;

    final Backlog.Run run;

    /** Counted from before the claim was sent, so it ends no later than the lease in the database. */
    long leaseEnd;

    boolean leaseLost;
    final long claimedAt;
    long startedAt;
    long deadline;

    /** The worker, until it has been interrupted. */
    @Nullable
    Thread worker;

    /** Its outcome has been given, although its handler has not returned. */
    boolean abandoned;

    /** What its last try came to. Only its worker touches this. */
    @Nullable
    Verdict verdict;

    Job(Claim claim, @Nullable StoredEvent event, Backlog.Run run, long leaseEnd, long claimedAt) {
        this.claimedAt = claimedAt;
        this.claim = claim;
        this.event = event == null ? null : event.withTopic(claim.topic());
        this.run = run;
        this.leaseEnd = leaseEnd;
    }

    long tenant() {
        return claim.lane().tenant();
    }

    void interrupt() {
        if (worker != null) {
            worker.interrupt();
            worker = null;
        }
    }
}
