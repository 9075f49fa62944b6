package dev.outboxee;

import dev.outboxee.admin.Page;
import org.jspecify.annotations.Nullable;

/** Fires events for what an application's own tables already hold. Inject it, and call it on a thread that may run long. */
public interface Seeder {
    /** Reads the application's tables, inside the transaction that stores the events. */
    interface Source {
        /**
         * Gives events, each with an {@link Outbox.DeduplicationKey}, and where to go on.
         *
         * @param after the last page's {@link Page#next()}, or null at the start
         */
        Page<?> read(@Nullable String after, int limit);
    }

    /**
     * Goes on from where the last run of that name ended, on whichever node. Each page commits with its place, so none is
     * stored twice, and a seed that has finished does nothing.
     *
     * @param rate events in a period, such as {@code 500/s}, or {@code none}
     * @return how many events this call stored
     */
    long seed(String name, String rate, Source source) throws InterruptedException;
}
