package dev.outboxee.transport;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxHandler;
import org.jspecify.annotations.Nullable;

/** Sends to one destination. It is called from many threads, with no transaction, and never twice at once for one key. */
public interface Sender extends AutoCloseable {
    /**
     * Returns only when the receiver has taken responsibility for the event. Throw as an {@link OutboxHandler} does, or
     * throw {@link Rebuff}. The thread is interrupted at {@link Target#timeout()}.
     *
     * @return the receipt to keep, or null
     */
    @Nullable
    String send(Delivery delivery) throws Exception;

    /** The default of the destination's {@code concurrency}: how many calls may run at once on a node. */
    default int concurrency() {
        return 16;
    }

    /** Called when the application stops, after the last delivery. */
    @Override
    default void close() {}
}
