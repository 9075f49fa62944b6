package dev.outboxee.timer.internal.engine;

import dev.outboxee.OutboxHandler;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.spi.Subscriber;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A receiver that this node can deliver to.
 *
 * @param revision that of its stored settings if it was registered at run time, and otherwise 0
 * @param topics the topics or patterns that it subscribes to
 * @param versions topics or patterns, each with the highest schema version that it can read
 * @param transactional whether a delivery is likely to hold one of the application's connections
 */
public record Destination(
        String name,
        int revision,
        Set<String> topics,
        Map<String, Integer> versions,
        Set<String> formerNames,
        Policy policy,
        boolean transactional,
        Receiver receiver) {

    /** An event, and the number of this attempt at it. */
    public record Parcel(StoredEvent event, int attempt) {}

    /** Takes deliveries. */
    public interface Receiver {
        /** Returns the receipt, if there is one, or throws as an {@link OutboxHandler} does. */
        @Nullable
        String receive(StoredEvent event, int attempt) throws Throwable;

        /** {@code handler}, or a transport's type. */
        default String kind() {
            return "handler";
        }

        /** Where it sends, as far as that is safe to show. */
        default @Nullable String address() {
            return null;
        }

        default int batchSize() {
            return 1;
        }

        /** Starts up to {@link #batchSize} deliveries, and returns a future for each. */
        default List<? extends Future<@Nullable String>> receiveAll(List<Parcel> parcels) throws Throwable {
            return List.of(CompletableFuture.completedFuture(
                    receive(parcels.get(0).event(), parcels.get(0).attempt())));
        }
    }

    /** Finds the destinations that are registered at run time. */
    public interface Catalog {
        Catalog EMPTY = new Catalog() {
            @Override
            public Set<String> types() {
                return Set.of();
            }

            @Override
            public Optional<Destination> load(String name) {
                return Optional.empty();
            }
        };

        /** The types that this node can deliver to. It must not block. */
        Set<String> types();

        /** Reads the destination's current settings from the store. Empty if it has been retired. */
        Optional<Destination> load(String name);
    }

    public Subscriber.Subscription subscription() {
        return new Subscriber.Subscription(
                name,
                topics,
                policy.rules(),
                policy.shadow() ? Subscriber.Mode.SHADOW : Subscriber.Mode.DISPATCHED,
                policy.startPaused(),
                formerNames);
    }
}
