package dev.outboxee.transport;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** A destination's name and settings. A setting's name here leaves out {@code outbox.destination.<name>.}. */
public interface Target {
    /** The destination's name. */
    String name();

    /** The longest that one send may take. */
    Duration timeout();

    /** A setting of this destination, without space around it. */
    Optional<String> setting(String name);

    /** A setting that must be given. */
    default String required(String name) {
        return setting(name).orElseThrow(() -> refusal(name, "is missing; set it"));
    }

    /** One of the choices, of which the first is the default. */
    String choice(String name, String... choices);

    /** A positive duration. */
    Duration duration(String name, Duration fallback);

    /**
     * The settings that begin with the prefix and a dot, by the rest of their names. An environment variable's name has lost
     * its punctuation, so it is given in lower case with the separator for each underscore.
     */
    Map<String, String> settings(String prefix, char separator);

    /** An error that names the setting, followed by the complaint. It leaves out the value, which may be a secret. */
    OutboxException refusal(String name, String complaint);

    /**
     * The delivery's CloudEvents 1.0 attributes, without a binding's prefix: {@code specversion}, {@code id}, {@code
     * source}, {@code type}, {@code time} and {@code schemaversion}, with {@code subject} (the key) and {@code tenant} if it has them.
     */
    Map<String, String> cloudEvent(Delivery delivery);
}
