package dev.outboxee;

import jakarta.json.JsonObject;

/** A CDI bean that takes a topic's payloads from one schema version to the next, so that handlers see the current class. */
public interface Upcaster {
    /** The topic's current name. */
    String topic();

    /** The version that it reads. It writes the one above. */
    int from();

    /** Throwing makes the delivery a dead letter. The stored event is never changed. */
    JsonObject upcast(JsonObject payload);
}
