package dev.outboxee;

import jakarta.json.JsonObject;

/** A CDI bean that takes a topic's payloads one schema version back, for a destination that has pinned an older one. */
public interface Downcaster {
    /** The topic, as the destination receives it. */
    String topic();

    /** The version that it reads. It writes the one below. */
    int from();

    /** Throwing makes the delivery a dead letter. The stored event is never changed. */
    JsonObject downcast(JsonObject payload);
}
