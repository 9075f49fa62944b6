package dev.outboxee.transport;

import dev.outboxee.OutboxException;

/** A kind of destination, as a CDI bean. The outbox keeps order, retries, limits and results; a transport only sends. */
public interface Transport {
    /** The value of {@code outbox.destination.<name>.type} that chooses this transport. */
    String type();

    /**
     * Checks a destination's settings and makes its sender. Read every setting here: one that is given and never read is
     * refused as a typo. The receiver may be down, so do not connect yet.
     *
     * @throws OutboxException if a setting is wrong, which fails the deployment
     */
    Sender open(Target target);
}
