package dev.outboxee.it.capture;

import dev.outboxee.Outbox;

/** Events, good and bad. */
public final class Events {

    private Events() {}

    @Outbox("account.changed")
    public record Changed(@Outbox.Key String id, String note) {}

    @Outbox("account.broken")
    public static class Unserialisable {
        public String getValue() {
            throw new IllegalStateException("no value");
        }
    }

    /** An ordinary CDI event, whose observers fire outbox events. */
    public record Committed(String id, boolean ownTransaction) {}
}
