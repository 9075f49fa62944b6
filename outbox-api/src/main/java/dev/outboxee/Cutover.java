package dev.outboxee;

import org.jspecify.annotations.Nullable;

/**
 * Tells code that still makes a call inline whether to make it. Inject it, and ask in the transaction that fires the event:
 *
 * <pre>{@code
 * placed.fire(event);
 * if (cutover.inline(event)) {
 *     mail.send(event.email());
 * }
 * }</pre>
 *
 * A topic's mode is fixed for a transaction when it is first used there, so a flip never sends twice or not at all.
 */
public interface Cutover {
    /**
     * True in the modes {@code off} and {@code shadow}. In {@code shadow} it also notes the call for the parity report, so ask
     * once for each call.
     *
     * @throws OutboxException if there is no transaction
     */
    default boolean inline(Object event) {
        return inline(event, null);
    }

    /** The same, with a summary of the call that the parity report compares with the shadow delivery's receipt. */
    boolean inline(Object event, @Nullable String summary);
}
