package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Masks errors before they are stored. The database searches and groups them, so masking only what is shown would let a
 * viewer spell a value out by filtering for one more letter at a time.
 */
final class Scrubber {
    private Scrubber() {}

    /** It reads payloads, which may be slow, so call it before taking the destination's lock. */
    static Exchange scrub(Database database, Exchange exchange) {
        Map<UUID, List<Outcome>> failures = exchange.outcomes().stream()
                .filter(outcome -> !outcome.kind().finishes() && outcome.text() != null)
                .collect(Collectors.groupingBy(outcome -> outcome.claim().eventId()));
        if (failures.isEmpty()) {
            return exchange;
        }
        Map<Outcome, Outcome> scrubbed = database.inquiry(session -> {
            Map<Outcome, Outcome> found = new HashMap<>();
            EventView.visit(session, failures.keySet(), event -> requireNonNull(failures.get(event.id()))
                    .forEach(outcome -> found.put(outcome, scrub(event, outcome))));
            return found;
        });
        return new Exchange(
                exchange.destination(),
                exchange.revision(),
                exchange.rules(),
                exchange.outcomes().stream()
                        .map(outcome -> scrubbed.getOrDefault(outcome, outcome))
                        .toList(),
                exchange.renewals(),
                exchange.promote(),
                exchange.demand());
    }

    private static Outcome scrub(EventView event, Outcome outcome) {
        String error = event.scrub(Text.note(requireNonNull(outcome.text())));
        return new Outcome(outcome.claim(), outcome.kind(), outcome.delay(), error, outcome.pause());
    }
}
