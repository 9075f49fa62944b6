package dev.outboxee.shop;

import dev.outboxee.Outbox;
import java.math.BigDecimal;

/** The event. Its JSON is stored in the same transaction as the order. */
@Outbox("order.placed")
public record OrderPlaced(
        @Outbox.Key String orderId, @Outbox.Sensitive String email, BigDecimal total, String language) {}
