package dev.outboxee.timer.internal.telemetry;

import java.util.List;

/** Every metric, with its labels in the order that their values are given. */
enum Metric {
    DEPTH("outbox.depth", "Open deliveries", "destination", "topic", "status"),
    OLDEST("outbox.oldest.age.seconds", "How long the oldest open delivery has been due", "destination", "status"),
    DEAD_LETTERS("outbox.dead.letters", "Deliveries that wait for an operator", "destination"),
    BLOCKED("outbox.blocked", "Deliveries behind a failed one or a dead letter", "destination"),
    STUCK("outbox.stuck", "Deliveries whose lease has run out", "destination"),
    SCHEDULED("outbox.scheduled", "Delayed deliveries that are not yet due", "destination"),
    UNROUTED("outbox.unrouted", "Events that nothing subscribes to"),
    CENSUS_AGE("outbox.census.age.seconds", "How long ago the deliveries were counted"),
    TICK_AGE("outbox.dispatcher.tick.age.seconds", "How long ago the dispatcher last polled and took a step"),
    ATTEMPTS("outbox.attempts", "Attempts on this node", "destination", "outcome"),
    ERRORS("outbox.errors", "Failed attempts on this node", "destination", "reason"),
    RETRIES("outbox.retries", "Attempts after the first, by their number", "destination", "attempt"),
    LATE_RESULTS("outbox.late.results", "Results that were refused because their lease had passed on", "destination"),
    ATTEMPT_DURATION("outbox.attempt.duration", "How long attempts take", "destination"),
    DELIVERY_LATENCY("outbox.delivery.latency", "From commit, or the end of a delay, to delivery", "destination");

    final String id;
    final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> labels;

    Metric(String id, String description, String... labels) {
        this.id = id;
        this.description = description;
        this.labels = List.of(labels);
    }
}
