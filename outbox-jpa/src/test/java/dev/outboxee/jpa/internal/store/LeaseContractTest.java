package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outlook;
import dev.outboxee.support.Race;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class LeaseContractTest extends StoreContract {

    @Test
    void aDeliveryKeepsItsAttemptsTimesErrorAndReceipt() throws SQLException {
        commit(event(null, "a"));
        record(Outcome.failed(claim().get(0), Duration.ofMinutes(1), "refused"));

        assertThat(deliveries("CONCAT(status, ' ', attempts, ' ', last_error)")).containsExactly("failed 1 refused");
        assertThat(database.number("SELECT COUNT(*) FROM outbox_delivery WHERE next_attempt_at > last_attempt_at"))
                .isOne();
        assertThat(store.poll(Set.of(MAIL))).containsExactly(new Outlook(MAIL, false, Duration.ofMinutes(1)));
        pass(Duration.ofSeconds(59));
        assertThat(claim()).isEmpty();

        pass(Duration.ofSeconds(1));
        record(Outcome.delivered(claim().get(0), "message 7"));
        assertThat(deliveries("CONCAT(status, ' ', attempts, ' ', receipt)")).containsExactly("delivered 2 message 7");
        assertThat(store.poll(Set.of(MAIL))).containsExactly(new Outlook(MAIL, false, null));
    }

    @Test
    void deferringAndReleasingSpendNoAttempt() throws SQLException {
        commit(event(null, "a"), event(null, "b"));
        List<Claim> claims = claim();
        record(Outcome.deferred(claims.get(0), Duration.ofHours(1)), Outcome.released(claims.get(1)));

        assertThat(deliveries("CONCAT(status, ' ', attempts)")).containsExactly("failed 0", "pending 0");
    }

    @Test
    void anErrorWithNulALoneSurrogateOrAMegabyteIsRecorded() throws SQLException {
        commit(event(null, "a"), event(null, "b"));
        List<Claim> claims = claim();
        record(
                Outcome.dead(claims.get(0), "a\0b\uD800c😀'\"\\{}"),
                Outcome.dead(claims.get(1), "x" + "😀".repeat(500_000)));

        assertThat(deliveries("last_error"))
                .containsExactly("a\uFFFDb\uFFFDc😀'\"\\{}", "x" + "😀".repeat(999) + "\uFFFD");
    }

    @Test
    void aResultIsRefusedOnceItsLeaseHasPassedToAnother() throws SQLException {
        commit(event("k", "a"));
        Claim first = claim().get(0);
        pass(LEASE.minusMillis(1));
        assertThat(claim()).isEmpty();
        pass(Duration.ofMillis(1));
        Claim second = claim().get(0);

        assertThat(record(Outcome.dead(first, "late")).refused()).isOne();
        assertThat(deliveries("CONCAT(status, ' ', attempts)")).containsExactly("delivering 0");
        assertThat(deliver(List.of(second)).refused()).isZero();
        assertThat(record(Outcome.released(second)).refused()).isOne();
        assertThat(deliveries("status")).containsExactly("delivered");
    }

    @Test
    void aRenewedLeaseHoldsAndALostOneIsReported() throws SQLException {
        commit(event(null, "a"), event(null, "b"));
        List<Claim> claims = claim();
        pass(Duration.ofSeconds(10));
        assertThat(renew(claims.subList(0, 1))).isEmpty();
        pass(Duration.ofSeconds(10));

        assertThat(payloads(claim())).containsExactly("b");
        assertThat(renew(claims)).containsExactly(claims.get(1));
    }

    @Test
    void afterTwoExpiriesRowsRunAloneAndThreeMoreMakeADeadLetter() throws SQLException {
        commit(event(null, "killer"), event(null, "mate"));
        for (int crash = 0; crash < 2; crash++) {
            assertThat(payloads(claim())).containsExactly("killer", "mate");
            pass(LEASE);
        }
        for (int crash = 0; crash < 3; crash++) {
            assertThat(payloads(claim())).containsExactly("killer");
            pass(LEASE);
        }

        assertThat(drain()).containsExactly("mate");
        assertThat(deliveries("status")).containsExactly("dead_letter", "delivered");
    }

    @Test
    void aClaimStopsAtItsByteLimitButAlwaysTakesOne() throws SQLException {
        commit(events(10, i -> event(null, "x".repeat(1000))));

        assertThat(claim(withBytes(2500))).hasSize(3);
        assertThat(claim(withBytes(1))).hasSize(1);
    }

    @Test
    void anExchangeSkipsADestinationThatAnotherNodeHasLocked() throws SQLException {
        commit(event(null, "a"));
        try (Connection other = database.dataSource().getConnection();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("SELECT name FROM outbox_destination FOR UPDATE");

            assertThat(store.exchange(new Exchange(MAIL, 0, rules, List.of(), List.of(), true, demand(10, 10))))
                    .isEmpty();
            commit(event(null, "a producer does not wait for that lock"));
        }
        assertThat(claim()).hasSize(2);
    }

    @Test
    void racingNodesNeverClaimOneDeliveryTwice() throws Exception {
        commit(events(600, i -> event(i % 2 == 0 ? null : "k" + i, "e")));
        Queue<Long> claimed = new ConcurrentLinkedQueue<>();
        Race.run(4, runner -> {
            JdbcStore node = node(MAIL, TOPIC);
            while (claimed.size() < 600) {
                node.exchange(new Exchange(
                                MAIL,
                                0,
                                rules,
                                List.of(),
                                List.of(),
                                false,
                                demand(Docket.SMALLEST_BATCH - 2 + runner, 7)))
                        .ifPresent(reply -> reply.claims().forEach(claim -> claimed.add(claim.position())));
            }
        });

        assertThat(claimed).hasSize(600).doesNotHaveDuplicates();
    }

    private List<Claim> renew(List<Claim> claims) {
        return store.exchange(new Exchange(MAIL, 0, rules, List.of(), claims, false, null))
                .orElseThrow()
                .lost();
    }

    private static Demand withBytes(long bytes) {
        return new Demand(100, bytes, 100, tenant -> 100, tenant -> true, Map.of(TOPIC, 1), List.of(), true, true);
    }
}
