package dev.outboxee.shop;

import dev.outboxee.Outbox;

/** It shares its key with {@link OrderPlaced}, so each destination gets an order's events in order. */
@Outbox("order.updated")
public record OrderUpdated(@Outbox.Key String orderId, String status) {}
