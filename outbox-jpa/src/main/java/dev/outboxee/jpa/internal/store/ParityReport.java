package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.outboxee.admin.Parity;
import dev.outboxee.spi.EventIds;
import dev.outboxee.spi.Text;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares a topic's inline calls with its shadow deliveries, a batch at a time. */
final class ParityReport {
    private static final int EXAMPLES = 20;

    private enum Verdict {
        MATCHED,
        DIFFERENT,
        WAITING,
        FAILED,
        INLINE_ONLY,
        SHADOW_ONLY
    }

    private record Pair(
            UUID id,
            boolean inline,
            boolean fired,
            @Nullable UUID summary) {}

    private final Map<Verdict, Long> counts = new EnumMap<>(Verdict.class);
    private final Set<UUID> examples = new LinkedHashSet<>();

    Parity run(Database database, String topic, Instant since) {
        Text.name("The topic", topic, Text.MAX_TOPIC);
        for (Optional<UUID> after = Optional.of(EventIds.first(since)); after.isPresent(); ) {
            UUID from = after.get();
            after = database.inquiry(session -> batch(session, topic, from));
        }
        long[] sums = Arrays.stream(Verdict.values())
                .mapToLong(verdict -> counts.getOrDefault(verdict, 0L))
                .toArray();
        return new Parity(sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], List.copyOf(examples));
    }

    private Optional<UUID> batch(Session session, String topic, UUID after) throws SQLException {
        List<Pair> pairs = session.call("parity")
                .with("topic", topic)
                .with("after", after)
                .with("limit", Session.CHUNK)
                .list(row -> new Pair(row.uuid(1), row.flag(2), row.flag(3), row.uuidOrNull(4)));
        Map<UUID, List<DeliveryRow>> deliveries =
                DeliveryRow.of(session, pairs.stream().map(Pair::id).toList(), null).stream()
                        .collect(Collectors.groupingBy(DeliveryRow::eventId));
        for (Pair pair : pairs) {
            List<DeliveryRow> own = deliveries.getOrDefault(pair.id(), List.of());
            if (!pair.inline() || own.isEmpty()) {
                count(pair, pair.inline() ? Verdict.INLINE_ONLY : Verdict.SHADOW_ONLY);
            } else {
                own.forEach(delivery -> count(pair, verdict(pair, delivery)));
            }
        }
        return pairs.isEmpty()
                ? Optional.empty()
                : Optional.of(pairs.get(pairs.size() - 1).id());
    }

    private static Verdict verdict(Pair pair, DeliveryRow delivery) {
        return switch (delivery.status()) {
            case DELIVERED ->
                pair.summary() == null || pair.summary().equals(Text.digest(requireNonNullElse(delivery.receipt(), "")))
                        ? Verdict.MATCHED
                        : Verdict.DIFFERENT;
            case DEAD_LETTER, DISCARDED -> Verdict.FAILED;
            default -> Verdict.WAITING;
        };
    }

    private void count(Pair pair, Verdict verdict) {
        counts.merge(verdict, 1L, Long::sum);
        if (verdict != Verdict.MATCHED && verdict != Verdict.WAITING && pair.fired() && examples.size() < EXAMPLES) {
            examples.add(pair.id());
        }
    }
}
