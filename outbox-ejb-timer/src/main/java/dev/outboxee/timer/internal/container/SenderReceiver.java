package dev.outboxee.timer.internal.container;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxException;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.timer.internal.engine.Destination;
import dev.outboxee.transport.BatchSender;
import dev.outboxee.transport.Sender;
import jakarta.json.bind.Jsonb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Hands the engine's deliveries to a transport's sender. */
record SenderReceiver(
        Sender sender,
        Shaping shaping,
        Jsonb json,
        String kind,
        @Nullable String address) implements Destination.Receiver {

    @Override
    public @Nullable String receive(StoredEvent event, int attempt) throws Exception {
        return sender.send(delivery(event, attempt));
    }

    @Override
    public int batchSize() {
        return sender instanceof BatchSender batches ? Math.max(1, batches.batchSize()) : 1;
    }

    @Override
    public List<? extends Future<@Nullable String>> receiveAll(List<Destination.Parcel> parcels) throws Throwable {
        if (!(sender instanceof BatchSender batches)) {
            return Destination.Receiver.super.receiveAll(parcels);
        }
        List<Delivery> readable = new ArrayList<>();
        Map<Integer, RuntimeException> unreadable = new TreeMap<>();
        for (int i = 0; i < parcels.size(); i++) {
            try {
                readable.add(delivery(parcels.get(i).event(), parcels.get(i).attempt()));
            } catch (RuntimeException e) {
                unreadable.put(i, e);
            }
        }
        List<Future<@Nullable String>> results =
                new ArrayList<>(readable.isEmpty() ? List.of() : batches.sendAll(readable));
        if (results.size() != readable.size()) {
            throw new OutboxException(sender.getClass().getName() + ".sendAll gave " + results.size() + " results for "
                    + readable.size() + " deliveries; return one for each");
        }
        unreadable.forEach((index, failure) -> results.add(index, CompletableFuture.failedFuture(failure)));
        return results;
    }

    private Delivery delivery(StoredEvent event, int attempt) {
        return shaping.filtered(StoredDelivery.of(shaping.pinned(event), attempt, json));
    }
}
