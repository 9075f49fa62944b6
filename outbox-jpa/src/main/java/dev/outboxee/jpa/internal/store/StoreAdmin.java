package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.OutboxException;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An operator's acts, each under the destination's lock. */
final class StoreAdmin implements OutboxAdmin {
    private interface Act {
        boolean run(Locked lock) throws SQLException;
    }

    private record Found(long position, Lane lane) {}

    private final Database database;
    private final Consumer<String> changed;

    StoreAdmin(Database database, Consumer<String> changed) {
        this.database = database;
        this.changed = changed;
    }

    @Override
    public boolean replay(UUID eventId, String destination) {
        return act(destination, lock -> {
            List<Found> found = deadLetter(lock, eventId);
            for (Found letter : found) {
                lock.call("replay").with("position", letter.position()).change(1);
            }
            return !found.isEmpty();
        });
    }

    @Override
    public boolean discard(UUID eventId, String destination, String reason) {
        String note = reason(reason);
        return act(destination, lock -> {
            List<Found> found = deadLetter(lock, eventId);
            for (Found letter : found) {
                lock.call("discard")
                        .with("position", letter.position())
                        .with("reason", note)
                        .change(1);
                Lanes.advance(lock, Stream.of(letter.lane()));
            }
            return !found.isEmpty();
        });
    }

    @Override
    public void pause(String destination) {
        setPause(destination, true);
    }

    @Override
    public void resume(String destination) {
        setPause(destination, false);
    }

    @Override
    public void unsubscribe(String destination, String topic, String reason) {
        String note = reason(reason);
        if (Registry.typeOf(destination).isPresent()) {
            throw new OutboxException("The destination " + destination
                    + " was registered at run time; save it with other topics instead");
        }
        act(destination, lock -> {
            if (Routes.of(lock.session(), destination).containsKey(topic)) {
                Routes.remove(lock.session(), destination, Set.of(topic));
            }
            lock.call("abandon").with("reason", note).run();
            return Lanes.releaseAll(lock) > 0;
        });
    }

    @Override
    public void retire(String destination, String reason) {
        String note = reason(reason);
        act(destination, lock -> {
            Routes.remove(
                    lock.session(),
                    destination,
                    Routes.of(lock.session(), destination).keySet());
            lock.call("abandon").with("reason", note).run();
            lock.call("unregister").run();
            // A transaction that was routed a moment ago may still add a delivery.
            Pauses.set(lock.session(), destination, true);
            return true;
        });
    }

    private void setPause(String destination, boolean paused) {
        act(destination, lock -> {
            Pauses.set(lock.session(), destination, paused);
            return true;
        });
    }

    private boolean act(String destination, Act act) {
        Text.name("The destination", destination.replaceFirst(":", "-"), Text.MAX_DESTINATION);
        boolean result = database.transaction(session -> act.run(Locked.await(session, destination)));
        changed.accept(destination);
        return result;
    }

    private static List<Found> deadLetter(Locked lock, UUID eventId) throws SQLException {
        return lock.call("dead-letter")
                .with("event", eventId)
                .list(row -> new Found(row.number(1), Lane.of(row.uuid(2))));
    }

    private static String reason(String reason) {
        if (reason.isBlank()) {
            throw new OutboxException("Discarding events needs a reason");
        }
        return Text.note(reason);
    }
}
