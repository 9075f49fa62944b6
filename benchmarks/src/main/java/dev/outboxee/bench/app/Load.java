package dev.outboxee.bench.app;

/**
 * What the producers do.
 *
 * @param keys how many keys the events go round; 0 for none
 * @param tenants how many tenants they go round; 0 for none
 * @param payload the size of each event's JSON, in bytes
 * @param perSecond the transactions a second of each producer; 0 for as many as it can
 * @param business whether each transaction also inserts a business row
 * @param handlerMillis how long the handler takes
 * @param outgoing whether to fire {@link Outgoing} events, whose tenants are the same in every run
 */
public record Load(
        int events,
        int keys,
        int tenants,
        int payload,
        int producers,
        int perTransaction,
        int perSecond,
        boolean business,
        int handlerMillis,
        boolean outgoing) {

    /** The same for the transports. */
    public Load forTransports() {
        return new Load(
                events, keys, tenants, payload, producers, perTransaction, perSecond, business, handlerMillis, true);
    }

    /** A backlog, written as fast as it can be. */
    public static Load backlog(int events, int keys, int tenants, int payload, int handlerMillis) {
        return new Load(events, keys, tenants, payload, 1, 500, 0, false, handlerMillis, false);
    }

    /** Business transactions with one event each. */
    public static Load live(int events, int keys, int payload, int producers, int perSecond) {
        return new Load(events, keys, 0, payload, producers, 1, perSecond, true, 0, false);
    }
}
