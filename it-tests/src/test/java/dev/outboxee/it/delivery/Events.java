package dev.outboxee.it.delivery;

import dev.outboxee.Outbox;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;

/** The events that {@link Handlers} receive. */
public final class Events {

    private Events() {}

    @Outbox(value = "order.placed", version = 3)
    public record Placed(
            @Outbox.Key String id,
            @Outbox.Tenant String customer,
            @Outbox.Header("origin") String origin,
            String text,
            BigDecimal total) {
        Placed(String id, String text) {
            this(id, null, null, text, BigDecimal.ONE);
        }
    }

    /** Not public, as records in applications often are not. */
    @Outbox("order.cancelled")
    record Cancelled(@Outbox.Key String id) {}

    @Outbox("order.reminder")
    public record Reminder(
            @Outbox.Key String id,
            @Outbox.NotBefore Instant at,
            @Outbox.DeduplicationKey String once) {}

    /** The handler does what the script says. */
    @Outbox("order.scripted")
    public record Scripted(@Outbox.Key String id, String script) {}

    @Outbox("order.booked")
    public record Booked(int number) {}

    @Outbox("order.hidden")
    public static class Hidden {
        @Outbox.Key
        private String id;

        private List<Integer> lines;

        public Hidden() {}

        Hidden(String id, List<Integer> lines) {
            this.id = id;
            this.lines = lines;
        }

        @Override
        public String toString() {
            return id + lines;
        }
    }
}
