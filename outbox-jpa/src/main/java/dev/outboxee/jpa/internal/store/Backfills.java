package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxException;
import dev.outboxee.admin.Backfill;
import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.NotFound;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Rate;
import dev.outboxee.spi.Text;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Starts, lists and cancels backfills, and gives the next due one its turn. All changes are under the upkeep lock. */
final class Backfills {
    private static final long IDLE = TimeUnit.SECONDS.toNanos(15);

    private final Database database;
    private final Consumer<String> changed;
    private volatile long idleUntil = System.nanoTime();

    Backfills(Database database, Consumer<String> changed) {
        this.database = database;
        this.changed = changed;
    }

    Backfill.Progress start(Operator operator, Backfill given, String reason) {
        Backfill request = new Backfill(
                Text.name("A backfill's name", given.name(), Text.MAX_DESTINATION),
                        Text.destination(given.destination()),
                EventIds.time(EventIds.first(given.since())), EventIds.time(EventIds.first(given.until())),
                Objects.toString(Rate.parse(given.rate()), "none"), given.resend());
        if (!request.since().isBefore(request.until())) {
            throw new OutboxException("A backfill's since must be before its until");
        }
        Audit audit = operator.audit("backfill", reason);
        long[] positions = database.inquiry(session -> session.call("positions-of")
                .with("since", EventIds.first(request.since()))
                .with("until", EventIds.first(request.until()))
                .list(row -> new long[] {row.number(1) - 1, row.number(2)})
                .get(0));
        Backfill.Progress progress = database.transaction(session -> {
            session.call("await-upkeep").run();
            Optional<BackfillRun> known =
                    session.call("backfills").with("name", request.name()).first(BackfillRun::read);
            if (known.isPresent() && !known.get().request().equals(request)) {
                throw new Conflict("There is another backfill named " + request.name() + "; choose a new name");
            }
            if (known.isPresent()) {
                return known.get().progress();
            }
            DestinationState.of(session, request.destination());
            if (BackfillRun.routes(session, request.destination()).isEmpty()) {
                throw new Conflict("The destination " + request.destination()
                        + " is retired, a shadow or of the type cdc, so it takes no backfill");
            }
            session.call("add-backfill")
                    .with("name", request.name())
                    .with("destination", request.destination())
                    .with("since", request.since())
                    .with("until", request.until())
                    .with("rate", request.rate())
                    .with("resend", request.resend())
                    .with("now", session.now())
                    .with("position", positions[0])
                    .with("last", positions[1])
                    .with("after", EventIds.first(request.since()))
                    .run();
            audit.write(
                    session,
                    request.destination(),
                    request.name() + ": " + request.since() + " to " + request.until()
                            + (request.resend() ? ", with resends" : ""));
            return new Backfill.Progress(request, 0, false);
        });
        idleUntil = System.nanoTime();
        return progress;
    }

    List<Backfill.Progress> list() {
        return database.inquiry(session ->
                session.call("backfills").list(row -> BackfillRun.read(row).progress()));
    }

    void cancel(Operator operator, String name, String reason) {
        Text.name("A backfill's name", name, Text.MAX_DESTINATION);
        Audit audit = operator.audit("backfill", reason);
        database.transaction(session -> {
            session.call("await-upkeep").run();
            BackfillRun run = session.call("backfills")
                    .with("name", name)
                    .first(BackfillRun::read)
                    .orElseThrow(() -> new NotFound("There is no backfill named " + name));
            if (run.nextAt() != null) {
                run.save(session, run.position(), run.after(), 0, null);
                audit.write(session, run.request().destination(), name + ": cancelled");
            }
            return run;
        });
    }

    /** Does one batch if one is due, and says whether it did. */
    boolean step() {
        if (System.nanoTime() - idleUntil < 0) {
            return false;
        }
        if (database.direct(session ->
                        session.call("backfills").with("running", true).list(row -> true))
                .isEmpty()) {
            idleUntil = System.nanoTime() + IDLE;
            return false;
        }
        Optional<String> destination = database.transaction(session -> {
            if (session.call("lock-upkeep").list(row -> true).isEmpty()) {
                return Optional.empty();
            }
            Instant now = session.now();
            Optional<BackfillRun> due = session.call("backfills").with("running", true).list(BackfillRun::read).stream()
                    .min(Comparator.comparing(run -> requireNonNull(run.nextAt())))
                    .filter(run -> !requireNonNull(run.nextAt()).isAfter(now));
            if (due.isPresent()) {
                due.get().advance(Locked.await(session, due.get().request().destination()));
            }
            return due.map(run -> run.request().destination());
        });
        destination.ifPresent(changed);
        return destination.isPresent();
    }
}
