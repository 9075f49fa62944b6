package dev.outboxee.transport;

import dev.outboxee.Delivery;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A sender that takes many deliveries in one call. No two of a batch share an ordering key, so they may go in any order. */
public interface BatchSender extends Sender {
    /**
     * Starts the deliveries, which together hold about a mebibyte at most unless there is only one. Throwing fails them all.
     *
     * @return one future for each delivery, in the same order, which ends as {@link #send} would
     */
    List<? extends Future<@Nullable String>> sendAll(List<Delivery> deliveries) throws Exception;

    /** The most deliveries in a batch. None waits for a batch to fill. */
    default int batchSize() {
        return 500;
    }

    @Override
    default int concurrency() {
        return 4;
    }

    @Override
    default @Nullable String send(Delivery delivery) throws Exception {
        return sendAll(List.of(delivery)).get(0).get();
    }
}
