package dev.outboxee.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The destinations that are registered at run time. Each is named {@code <type>:<name>}, which no other destination can be,
 * and has the settings that a configured one would have. Every call commits by itself.
 */
public interface Registry {
    /** Followed by a topic, this names the place where events wait that no destination takes. */
    String UNROUTED = "unrouted:";

    /**
     * A registered destination.
     *
     * @param tenant whose events it receives; null for everyone's
     * @param revision rises with every change
     */
    record Entry(String name, @Nullable String tenant, int revision, boolean paused, Map<String, String> settings) {
        /** Leaves the settings out, since they hold secrets. */
        @Override
        public String toString() {
            return name;
        }
    }

    /** Creates or changes a destination. The function turns its settings, empty if it is new, into those to keep. */
    void save(String name, @Nullable String tenant, UnaryOperator<Map<String, String>> change);

    Optional<Entry> find(String name);

    /** Those of one tenant, or with null those that receive every tenant's events, by name. */
    List<Entry> list(@Nullable String tenant);

    /** The type of a registered destination, or empty for any other. */
    static Optional<String> typeOf(String name) {
        return name.contains(":") ? Optional.of(name.substring(0, name.indexOf(':'))) : Optional.empty();
    }

    /** The name under which a destination is summed with its like, of which there may be thousands: {@code webhook:*}. */
    static String family(String name) {
        return name.contains(":") ? name.substring(0, name.indexOf(':')) + ":*" : name;
    }
}
