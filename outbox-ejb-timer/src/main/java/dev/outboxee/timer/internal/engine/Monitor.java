package dev.outboxee.timer.internal.engine;

import dev.outboxee.spi.Tracing;

/** Watches the engine for metrics and traces. It is called on the workers, and must be quick. */
public interface Monitor {
    Monitor NONE = new Monitor() {};

    default Tracing tracing() {
        return Tracing.NONE;
    }

    default void attempted(Report report) {}

    /** That many results came after their leases had passed to another node. */
    default void refused(String destination, int results) {}
}
