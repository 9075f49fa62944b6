package dev.outboxee.admin;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A count of open deliveries.
 *
 * @param scheduled delayed events that are not yet due, which {@code pending} leaves out
 * @param stuck those of {@code delivering} whose lease has run out
 * @param oldest since when the longest wait has lasted, not counting a scheduled delay
 */
public record Depth(
        long pending,
        long scheduled,
        long delivering,
        long stuck,
        long failed,
        long blocked,
        long deadLetters,
        @Nullable Instant oldest) {
    public static final Depth NONE = new Depth(0, 0, 0, 0, 0, 0, 0, null);

    /** What is due and not dead. */
    public long backlog() {
        return pending + delivering + failed + blocked;
    }

    /** The sum of both. */
    public Depth plus(Depth other) {
        return new Depth(
                pending + other.pending,
                scheduled + other.scheduled,
                delivering + other.delivering,
                stuck + other.stuck,
                failed + other.failed,
                blocked + other.blocked,
                deadLetters + other.deadLetters,
                oldest == null || (other.oldest != null && other.oldest.isBefore(oldest)) ? other.oldest : oldest);
    }
}
