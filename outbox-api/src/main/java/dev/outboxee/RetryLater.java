package dev.outboxee;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** Thrown by a handler to defer a delivery without spending an attempt. Later events of its key wait too. */
public class RetryLater extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Duration delay;

    /** Asks for the next try after the delay, which is kept between 10 milliseconds and a year. */
    public RetryLater(Duration delay) {
        super("Deferred for " + delay);
        this.delay = requireNonNull(delay, "delay");
    }

    /** The delay that was asked for. */
    public Duration delay() {
        return delay;
    }
}
