package dev.outboxee.admin;

import dev.outboxee.Cutover;
import java.util.List;
import java.util.UUID;

/**
 * Inline calls beside shadow deliveries, counted for each shadow destination.
 *
 * @param matched both happened, and the receipt equals the summary if there was one
 * @param different the receipt differs from the summary
 * @param waiting the shadow delivery has not finished
 * @param failed it is a dead letter, or was discarded
 * @param inlineOnly the transaction fired no equal event, or no shadow destination took it
 * @param shadowOnly the transaction never asked {@link Cutover#inline} about the event
 * @param examples up to 20 events that neither matched nor wait
 */
public record Parity(
        long matched,
        long different,
        long waiting,
        long failed,
        long inlineOnly,
        long shadowOnly,
        List<UUID> examples) {}
