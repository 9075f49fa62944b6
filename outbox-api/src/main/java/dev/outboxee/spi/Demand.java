package dev.outboxee.spi;

import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.LongToIntFunction;

/**
 * What a node has room for, and what it is able to deliver.
 *
 * @param rows the most deliveries to claim
 * @param bytes the most payload bytes to claim; the last delivery may go past it
 * @param runLength the most deliveries of one key
 * @param tenantRoom the most deliveries of a tenant, by {@link Lane#tenant()}
 * @param retries whether a tenant may have deliveries that have failed before
 * @param versions the {@link TopicPattern topics} that the node knows, each with its highest schema version
 * @param running deliveries whose handler has not returned here; neither they nor their keys may be claimed
 * @param suspect whether one {@link Claim#suspect() suspect} may be claimed
 * @param changed whether anything may have become claimable since the last demand
 */
public record Demand(
        int rows,
        long bytes,
        int runLength,
        LongToIntFunction tenantRoom,
        LongPredicate retries,
        Map<String, Integer> versions,
        List<Claim> running,
        boolean suspect,
        boolean changed) {

    /** Whether deliveries have lately been so quick that the node asks for a key's next one in advance. */
    public boolean quick() {
        return runLength > 1;
    }

    /** Whether the node can deliver that version of that topic. */
    public boolean knows(String topic, int version) {
        return knows(versions, topic, version);
    }

    /** Whether that version of that topic is taken. The topic's own entry comes before the patterns. */
    public static boolean knows(Map<String, Integer> versions, String topic, int version) {
        Integer exact = versions.get(topic);
        return exact != null
                ? version <= exact
                : versions.entrySet().stream()
                        .anyMatch(known ->
                                version <= known.getValue() && new TopicPattern(known.getKey()).matches(topic));
    }
}
