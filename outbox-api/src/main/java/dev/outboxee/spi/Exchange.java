package dev.outboxee.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a node tells and asks the store about one destination.
 *
 * @param revision the revision of the settings that the node has, if the destination is a registered one
 * @param outcomes results to record
 * @param renewals leases to extend
 * @param promote whether to make due retries, delayed events and expired leases claimable first
 * @param demand what to claim; null for nothing
 */
public record Exchange(
        String destination,
        int revision,
        Rules rules,
        List<Outcome> outcomes,
        List<Claim> renewals,
        boolean promote,
        @Nullable Demand demand) {}
