package dev.outboxee.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a live node says about a destination that it delivers to.
 *
 * @param destination a name, or a {@link Registry#family family} of registered ones
 * @param versions its topics or patterns, each with the highest schema version that the node can read
 * @param probing whether one of its breakers is open on the node
 */
public record Service(
        String destination,
        String kind,
        @Nullable String address,
        Map<String, Integer> versions,
        boolean ordered,
        boolean skipDeadLetters,
        boolean probing) {}
