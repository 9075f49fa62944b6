package dev.outboxee.jpa.internal.store;

import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Pairs one transaction's inline calls with its shadow events, by topic and payload, for the parity report. */
public final class Shadows {
    private record Side(
            UUID id, String topic, UUID payload, @Nullable UUID summary) {}

    private record Pair(
            UUID id,
            String topic,
            boolean inline,
            boolean fired,
            @Nullable UUID summary) {}

    private final List<Side> calls = new ArrayList<>(0);
    private final List<Side> events = new ArrayList<>(0);

    /** A summary is kept as a hash, since it may be sensitive. */
    public void called(Fired event, String payload, @Nullable String summary) {
        calls.add(new Side(
                event.id(),
                event.topic(),
                Text.digest(event.topic() + '\0' + payload),
                summary == null ? null : Text.digest(Text.note(summary))));
    }

    public void fired(Fired event, String payload) {
        events.add(new Side(event.id(), event.topic(), Text.digest(event.topic() + '\0' + payload), null));
    }

    /** Writes what has been noted since the last time. */
    void write(Session session) throws SQLException {
        if (calls.isEmpty() && events.isEmpty()) {
            return;
        }
        Map<UUID, Deque<Side>> unpaired =
                calls.stream().collect(Collectors.groupingBy(Side::payload, Collectors.toCollection(ArrayDeque::new)));
        List<Pair> pairs = new ArrayList<>();
        for (Side event : events) {
            Side call =
                    unpaired.getOrDefault(event.payload(), new ArrayDeque<>(0)).poll();
            pairs.add(new Pair(event.id(), event.topic(), call != null, true, call == null ? null : call.summary()));
        }
        unpaired.values().stream()
                .flatMap(Deque::stream)
                .forEach(call -> pairs.add(new Pair(call.id(), call.topic(), true, false, call.summary())));
        session.call("add-parity")
                .with("id", Of.UUID, pairs, Pair::id)
                .with("topic", Of.VARCHAR, pairs, Pair::topic)
                .with("inline", Of.BOOLEAN, pairs, Pair::inline)
                .with("fired", Of.BOOLEAN, pairs, Pair::fired)
                .with("summary", Of.UUID, pairs, Pair::summary)
                .changeEach(pairs.size());
        calls.clear();
        events.clear();
    }
}
