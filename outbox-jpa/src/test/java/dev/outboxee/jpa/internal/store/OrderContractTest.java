package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outlook;
import dev.outboxee.spi.Rules;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.Race;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderContractTest extends StoreContract {

    @Test
    void eventsOfOneTransactionKeepFireOrder() throws SQLException {
        List<EventRow> events = events(2500, i -> event("k", "e" + i));
        commit(events);

        assertThat(drain()).isEqualTo(events.stream().map(EventRow::payload).toList());
    }

    @Test
    void aKeyHasOneRunInFlightWhileOtherKeysGoOn() throws SQLException {
        commit(event("a", "a1"), event("a", "a2"), event("b", "b1"));
        List<Claim> heads = claim(demand(10, 1));

        assertThat(payloads(heads)).containsExactly("a1", "b1");
        assertThat(exchange(node(MAIL, TOPIC), List.of(), demand(10, 10)).claims())
                .isEmpty();
        deliver(heads);
        assertThat(drain()).containsExactly("a2");
    }

    @Test
    void keysThatDifferInCaseSpaceOrTenantAreDifferentKeys() throws SQLException {
        commit(event("a", "1"), event("A", "2"), event("a ", "3"), EventRow.of(TOPIC, "t", "a", "4"), event("a", "5"));

        assertThat(payloads(claim(demand(10, 1)))).containsExactlyInAnyOrder("1", "2", "3", "4");
    }

    @Test
    void aTransactionThatStallsAfterTakingItsPositionIsDeliveredButNeverBesideALaterOne() throws SQLException {
        List<Claim> second;
        try (Connection first = stall(List.of(event("k", "T1")), null, null)) {
            commit(event("k", "T2"));
            second = claim();
            assertThat(payloads(second)).containsExactly("T2");
            first.commit();
        }

        assertThat(claim()).isEmpty();
        deliver(second);
        assertThat(drain()).containsExactly("T1");
    }

    @Test
    void transactionsOnTheSameKeysInOppositeOrdersAllHoldTheirPositionsAtOnce() throws Exception {
        CyclicBarrier allWritten = new CyclicBarrier(16);
        Race.run(16, runner -> {
            List<String> keys = runner % 2 == 0 ? List.of("A", "B") : List.of("B", "A");
            try (Connection connection =
                    stall(keys.stream().map(key -> event(key, key)).toList(), new UUID(1, 1), null)) {
                allWritten.await(60, TimeUnit.SECONDS);
                connection.commit();
            }
        });

        assertThat(deliveries("status")).hasSize(32);
    }

    @Test
    void aFailedHeadParksItsFollowersUntilItIsDelivered() throws SQLException {
        List<EventRow> events = events(2500, i -> event("k", "e" + i));
        commit(events);
        record(Outcome.failed(claim(demand(1, 1)).get(0), Duration.ofMinutes(1), "no"));
        commit(event("other", "free"));

        assertThat(drain()).containsExactly("free");
        assertThat(deliveries("status")).filteredOn("blocked"::equals).hasSize(2499);
        commit(event("k", "last"));
        pass(Duration.ofMinutes(1));
        assertThat(drain())
                .isEqualTo(Stream.concat(events.stream().map(EventRow::payload), Stream.of("last"))
                        .toList());
    }

    @Test
    void replayingADeadLetterKeepsItsPlace() throws SQLException {
        UUID dead = deadHeadWithTwoFollowers();

        assertThat(store.admin().replay(dead, MAIL, "")).isTrue();
        assertThat(store.admin().replay(dead, MAIL, "")).isFalse();
        assertThat(drain()).containsExactly("1", "2", "3");
    }

    @Test
    void discardingADeadLetterReleasesItsFollowers() throws SQLException {
        UUID dead = deadHeadWithTwoFollowers();

        assertThatThrownBy(() -> store.admin().discard(dead, MAIL, " ")).hasMessageContaining("needs a reason");
        assertThat(store.admin().discard(dead, MAIL, "sent by hand")).isTrue();
        assertThat(drain()).containsExactly("2", "3");
        assertThat(deliveries("CONCAT(status, ' ', receipt)")).first().isEqualTo("discarded sent by hand");
    }

    @Test
    void optingToSkipDeadLettersReleasesWhatWasAlreadyBlocked() throws SQLException {
        deadHeadWithTwoFollowers();
        rules = new Rules(LEASE, true, true, null, null, Duration.ofDays(1));
        store = node(MAIL, TOPIC);

        record(Outcome.dead(claim(demand(1, 1)).get(0), "also dead"));
        assertThat(drain()).containsExactly("3");
    }

    @Test
    void aDestinationThatIgnoresKeysNeverWaits() throws SQLException {
        rules = new Rules(LEASE, false, false, null, null, Duration.ofDays(1));
        commit(event("k", "1"), event("k", "2"), event("k", "3"));
        record(Outcome.dead(claim(demand(1, 1)).get(0), "no"));

        assertThat(payloads(claim(demand(1, 1)))).containsExactly("2");
        assertThat(payloads(claim(demand(1, 1)))).containsExactly("3");
    }

    @Test
    void aDelayedEventBlocksNothingAndThenJoinsItsKeysTail() throws SQLException {
        commit(List.of(event("k", "later")), null, now.plusSeconds(61));
        commit(List.of(event("k", "soon")), null, now.plusSeconds(60));
        commit(event("k", "first"));
        assertThat(drain()).containsExactly("first");
        assertThat(store.poll(Set.of(MAIL))).containsExactly(new Outlook(MAIL, false, Duration.ofSeconds(60)));

        commit(event("k", "second"));
        pass(Duration.ofSeconds(61));
        assertThat(drain()).containsExactly("second", "soon", "later");
    }

    @Test
    void aRepeatIsDiscardedWithinTheWindowOnly() throws SQLException {
        UUID key = new UUID(1, 2);
        EventRow original = event("k", "original");
        commit(List.of(original, event("other", "repeat")), key, null);
        assertThat(drain()).containsExactly("original");
        commit(List.of(event("k", "repeat")), key, null);
        commit(event("k", "follower"));
        assertThat(drain()).containsExactly("follower");
        assertThat(deliveries("receipt"))
                .filteredOn(("Repeats event " + original.id())::equals)
                .hasSize(2);

        database.execute("UPDATE outbox_deduplication SET created_at = created_at - INTERVAL '1' DAY");
        commit(List.of(event("k", "a day later")), key, null);
        assertThat(drain()).containsExactly("a day later");
    }

    @Test
    void aRetryIsNotARepeatOfItself() throws SQLException {
        commit(List.of(event("k", "once")), new UUID(1, 2), null);
        record(Outcome.released(claim().get(0)));

        assertThat(drain()).containsExactly("once");
    }

    private UUID deadHeadWithTwoFollowers() throws SQLException {
        commit(event("k", "1"), event("k", "2"), event("k", "3"));
        Claim head = claim(demand(1, 1)).get(0);
        record(Outcome.dead(head, "no"));
        assertThat(drain()).isEmpty();
        assertThat(deliveries("status")).containsExactly("dead_letter", "blocked", "blocked");
        return head.eventId();
    }
}
