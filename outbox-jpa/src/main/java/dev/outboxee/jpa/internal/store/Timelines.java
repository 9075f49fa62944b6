package dev.outboxee.jpa.internal.store;

import dev.outboxee.admin.EventInfo;
import dev.outboxee.admin.Timeline;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Puts an event's story together. */
final class Timelines {
    private static final int MOST_FAILURES = 200;
    private static final int FOLLOWERS = 10;

    private Timelines() {}

    static Optional<EventInfo> of(Session session, UUID id) throws SQLException {
        List<DeliveryRow> rows = DeliveryRow.of(session, List.of(id), null);
        EventView event = EventView.find(session, id)
                .or(() -> rows.stream().findFirst().map(DeliveryRow::missingEvent))
                .orElse(null);
        if (event == null) {
            return Optional.empty();
        }
        Instant now = session.now();
        LiveNodes nodes = LiveNodes.read(session, now);
        List<Timeline> timelines = new ArrayList<>();
        for (DeliveryRow row : rows) {
            Wait wait = new Wait(session, row, nodes.serving(row.destination()), now);
            Wait.Why why = wait.why();
            timelines.add(new Timeline(
                    row.shown(event),
                    why.sentence(),
                    why.behind(),
                    wait.blocks(),
                    wait.followers(FOLLOWERS),
                    failures(session, row, event)));
        }
        return Optional.of(new EventInfo(
                id,
                event.topic(),
                event.key(),
                event.tenant(),
                event.version(),
                event.createdAt(),
                event.headers(),
                event.masks().payload(),
                event.traceparent(),
                event.editOf(),
                event.erasedAt(),
                timelines,
                Audit.of(session, id)));
    }

    private static List<Timeline.Failure> failures(Session session, DeliveryRow delivery, EventView event)
            throws SQLException {
        List<Timeline.Failure> failures = session.call("failures")
                .with("event", delivery.eventId())
                .with("destination", delivery.destination())
                .with("limit", MOST_FAILURES)
                .list(row -> new Timeline.Failure(
                        row.integer(1), row.instant(2), event.masks().scrub(row.text(3))));
        Collections.reverse(failures);
        return failures;
    }
}
