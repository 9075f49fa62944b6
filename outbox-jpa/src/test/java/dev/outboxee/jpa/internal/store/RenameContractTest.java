package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outlook;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.TestSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RenameContractTest extends AdminContract {
    private static final String OLD = "post";

    private JdbcStore old;

    @BeforeEach
    void deployUnderTheOldName() {
        admin().retire(MAIL, "not yet");
        old = node(OLD, TOPIC);
    }

    @Test
    void theNewNameTakesTheBacklogInOrderAfterWhatAnOldNodeHolds() throws SQLException {
        EventRow dead = event("b", "dead");
        commit(event("a", "0"), dead);
        List<Claim> held = asOld(List.of(), demand(9, 1)).claims();
        asOld(
                held.stream()
                        .filter(claim -> claim.eventId().equals(dead.id()))
                        .map(claim -> Outcome.dead(claim, "no"))
                        .toList(),
                null);
        commit(events(1100, i -> event("a", "" + (i + 1))));
        commit(event("b", "behind"));
        try (Connection straggler = stall(List.of(event("c", "routed before the rename")), null, null)) {
            store = renamed(MAIL, OLD);
            node(OLD, TOPIC);
            commit(event("a", "1101"));
            for (int i = 0; i < 3; i++) {
                assertThat(claim()).isEmpty();
            }
            Reply last = asOld(
                    held.stream()
                            .filter(claim -> !claim.eventId().equals(dead.id()))
                            .map(claim -> Outcome.delivered(claim, null))
                            .toList(),
                    demand(9, 1));
            assertThat(last.refused()).isZero();
            assertThat(last.claims()).isEmpty();
            assertThat(drain())
                    .containsExactlyElementsOf(IntStream.rangeClosed(1, 1101)
                            .mapToObj(String::valueOf)
                            .toList());
            straggler.commit();
        }
        assertThat(store.poll(Set.of(MAIL))).anyMatch(Outlook::ready);
        assertThat(claim()).isEmpty();
        assertThat(drain()).containsExactly("routed before the rename");
        assertThat(timeline(dead).failures()).hasSize(1);
        assertThat(admin().replay(dead.id(), MAIL, "")).isTrue();
        assertThat(drain()).containsExactly("dead", "behind");
    }

    @Test
    void aPauseCarriesOverAndARenameCanBeTakenBack() throws SQLException {
        commit(event("a", "waits"));
        admin().pause(OLD, "");
        store = renamed(MAIL, OLD);
        assertThat(drain()).isEmpty();
        admin().resume(MAIL, "");
        claim(demand(0, 1));

        old = renamed(OLD, MAIL);
        commit(event("a", "new"));

        asOld(List.of(), null);
        assertThat(payloads(asOld(List.of(), demand(9, 9)).claims())).containsExactly("waits", "new");
    }

    @Test
    void eachDestinationGetsARenamedTopicOnceUnderTheNewestNameThatItTakes() throws SQLException {
        node("both", TOPIC, "purchase.*");
        node("neither", "user.*");
        EventRow event = EventRow.of("purchase.made", null, null, "{}");
        try (Connection connection = database.dataSource().getConnection()) {
            EventRow.insert(connection, List.of(event));
            store.append(
                    connection,
                    List.of(new Fired(event.id(), List.of(event.topic(), TOPIC), false, 0, null, null, null)));
        }
        assertThat(deliveries("CONCAT(destination, ' ', topic)"))
                .containsExactlyInAnyOrder("both purchase.made", "post order.placed");
    }

    private JdbcStore renamed(String name, String former) {
        JdbcStore node = new JdbcStore(
                database.dataSource(),
                TestSettings.of(),
                List.of(new Subscriber.Subscription(
                        name, Set.of(TOPIC), rules, Subscriber.Mode.DISPATCHED, false, Set.of(former))),
                real -> now);
        node.open();
        return node;
    }

    private Reply asOld(List<Outcome> outcomes, Demand demand) {
        return old.exchange(new Exchange(OLD, 0, rules, outcomes, List.of(), true, demand))
                .orElseThrow();
    }
}
