package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Rules;
import dev.outboxee.spi.Subscriber.Subscription;
import dev.outboxee.spi.Text;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator's two answers to a dead letter. */
final class DeadLetters implements OutboxAdmin {

    /** Releasing a follower is safe under any rules, since the next claim applies the destination's real ones. */
    private static final Rules LOOSEST = new Rules(Duration.ZERO, true, true, null, null, Duration.ZERO);

    private record Found(long position, Lane lane) {}

    private final Database database;
    private final Consumer<String> released;

    DeadLetters(Database database, Consumer<String> released) {
        this.released = released;
        this.database = database;
    }

    @Override
    public boolean replay(UUID eventId, String destination) {
        return resolve(eventId, destination, null);
    }

    @Override
    public boolean discard(UUID eventId, String destination, String reason) {
        if (reason.isBlank()) {
            throw new OutboxException("Discarding event " + eventId + " needs a reason");
        }
        return resolve(eventId, destination, Text.note(reason));
    }

    private boolean resolve(UUID eventId, String destination, @Nullable String discardReason) {
        Text.name("The destination", destination, Text.MAX_DESTINATION);
        boolean resolved = database.transaction(session -> {
            Locked lock = Startup.awaitLock(session, new Subscription(destination, Set.of(), LOOSEST));
            List<Found> found = lock.call("dead-letter")
                    .with("event", eventId)
                    .list(row -> new Found(row.number(1), Lane.of(row.uuid(2))));
            for (Found letter : found) {
                if (discardReason == null) {
                    lock.call("replay").with("position", letter.position()).change(1);
                } else {
                    lock.call("discard")
                            .with("position", letter.position())
                            .with("reason", discardReason)
                            .change(1);
                    Lanes.advance(lock, Stream.of(letter.lane()));
                }
            }
            return !found.isEmpty();
        });
        released.accept(destination);
        return resolved;
    }
}
