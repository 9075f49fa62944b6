package dev.outboxee.admin;

import java.time.Instant;

/**
 * A request to send retained events to a destination.
 *
 * @param name identifies it, so that asking again starts nothing new
 * @param since the events fired at or after this time
 * @param until and before this one
 * @param rate deliveries added in a period, such as {@code 100/s}, or {@code none}
 * @param resend whether to include the events that the destination has already finished
 */
public record Backfill(String name, String destination, Instant since, Instant until, String rate, boolean resend) {
    /** How far a backfill has come: how many deliveries it has added, and whether it has ended or was cancelled. */
    public record Progress(Backfill backfill, long added, boolean finished) {}
}
