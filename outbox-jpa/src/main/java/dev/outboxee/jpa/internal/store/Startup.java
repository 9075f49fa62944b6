package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Subscriber.Subscription;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What a node does to the database before its first event: the schema, then its routes. */
final class Startup {
    private static final int TRIES = 8;

    private Startup() {}

    /** Nodes that start together can collide on a table or a route. Every step is safe to repeat, so the loser repeats. */
    static void run(
            Database database, boolean migrate, List<Subscription> subscriptions, Cdc cdc, ModeOverrides modes) {
        database.direct(session -> {
            for (int tries = 1; ; tries++) {
                try {
                    if (migrate) {
                        Schema.migrate(session);
                    }
                    Schema.validate(session);
                    return Database.atomically(session, ignored -> {
                        register(session, subscriptions);
                        cdc.load(session);
                        modes.load(session);
                        return true;
                    });
                } catch (SQLException e) {
                    if (tries == TRIES && Schema.isRefusal(e)) {
                        throw new OutboxException(
                                "The database refused to set up the outbox; grant its user the missing"
                                        + " right, or apply " + Schema.script(session)
                                        + " from the outbox-jpa jar as another"
                                        + " user: " + e.getMessage(),
                                e);
                    }
                    if (tries == TRIES) {
                        throw e;
                    }
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                            ThreadLocalRandom.current().nextLong(20L * tries)));
                }
            }
        });
        for (Subscription subscription : subscriptions) {
            if (subscription.rules().skipDeadLetters() || !subscription.rules().ordered()) {
                database.transaction(session -> Lanes.releaseAll(Locked.await(session, subscription.destination())));
            }
        }
    }

    /** Only adds, so that an old node that restarts takes no route from a newer one. */
    private static void register(Session session, List<Subscription> subscriptions) throws SQLException {
        List<String> known = session.call("destinations")
                .with(
                        "destinations",
                        Of.VARCHAR,
                        subscriptions.stream()
                                .flatMap(one -> Stream.concat(Stream.of(one.destination()), one.formerNames().stream()))
                                .toList())
                .list(row -> row.text(1));

        for (Subscription subscription : subscriptions) {
            String destination = subscription.destination();
            if (!known.contains(destination)) {
                session.call("add-destination").with("destination", destination).change(1);
            }
            Optional<String> successor = Renames.successor(session, destination)
                    .filter(name -> !subscription.formerNames().contains(name));
            if (successor.isPresent()) {
                System.getLogger("dev.outboxee")
                        .log(
                                Level.WARNING,
                                "The destination " + destination + " has been renamed to " + successor.get()
                                        + ", so this node's handler gets nothing. To go back, give it formerly = \""
                                        + successor.get() + "\"");
                continue;
            }
            for (String former : subscription.formerNames()) {
                if (known.contains(former)) {
                    Renames.takeRoutes(session, subscription, former);
                }
            }
            Set<String> besides = Routes.add(
                    session,
                    destination,
                    subscription.topics(),
                    Scope.EVERYONE,
                    subscription.mode(),
                    subscription.startPaused());
            if (!besides.isEmpty()) {
                System.getLogger("dev.outboxee")
                        .log(
                                Level.WARNING,
                                "The destination " + destination + " still subscribes to " + besides
                                        + ", which this node does not deliver. If no node does, call OutboxAdmin.unsubscribe, or those events hold up their keys");
            }
        }
    }
}
