package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Rate;
import dev.outboxee.spi.Registry;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Pauses, throttles and retires destinations. */
record Controls(Operator operator) {
    void pause(String destination, boolean paused, String reason) {
        Audit audit = operator.audit(paused ? "pause" : "resume", reason);
        operator.act(destination, lock -> {
            DestinationState state = DestinationState.of(lock.session(), destination);
            boolean changes = paused ? !state.paused() : Pauses.left(state.pausedUntil(), lock.now()) != null;
            if (changes) {
                Pauses.set(lock.session(), destination, paused);
                audit.write(lock, null, "", 0);
            }
            return changes;
        });
    }

    void throttle(String destination, String rate, String reason) {
        Audit audit = operator.audit("throttle", reason);
        String limit = Optional.ofNullable(Rate.parse(rate)).map(Rate::toString).orElse(null);
        operator.act(destination, lock -> {
            boolean changes = !Objects.equals(
                    DestinationState.of(lock.session(), destination).throttle(), limit);
            if (changes) {
                lock.call("set-throttle").with("throttle", limit).run();
                audit.write(lock, null, requireNonNullElse(limit, "none"), 0);
            }
            return changes;
        });
    }

    void unsubscribe(String destination, String topic, String reason) {
        Audit audit = operator.auditWithReason("unsubscribe", reason);
        if (Registry.typeOf(destination).isPresent()) {
            throw new OutboxException("The destination " + destination
                    + " was registered at run time; save it with other topics instead");
        }
        operator.act(destination, lock -> {
            drop(lock, topic::equals, audit);
            return Lanes.releaseAll(lock);
        });
    }

    void retire(String destination, String reason) {
        Audit audit = operator.auditWithReason("retire", reason);
        operator.act(destination, lock -> {
            drop(lock, topic -> true, audit);
            // A transaction that was routed a moment ago may still add a delivery.
            Pauses.set(lock.session(), destination, true);
            return lock.call("unregister").count();
        });
    }

    private static void drop(Locked lock, Predicate<String> unwanted, Audit audit) throws SQLException {
        Set<String> topics = Routes.of(lock.session(), lock.destination()).keySet().stream()
                .filter(unwanted)
                .collect(Collectors.toCollection(TreeSet::new));
        Routes.remove(lock.session(), lock.destination(), topics);
        int discarded = lock.call("abandon").with("reason", audit.reason()).count();
        if (!topics.isEmpty() || discarded > 0) {
            audit.write(lock, null, String.join(", ", topics), discarded);
        }
    }
}
