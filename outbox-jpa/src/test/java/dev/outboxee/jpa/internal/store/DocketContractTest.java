package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outlook;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.support.TestSettings;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A lease on the docket must act like one on its row. */
class DocketContractTest extends AdminContract {
    private static final int BATCH = Docket.SMALLEST_BATCH;

    @Test
    void aQuickBatchIsNeverWrittenAsDeliveringAndNobodyElseGetsItOrItsKeys() throws SQLException {
        commit(events(BATCH, i -> event(i == 0 ? "k" : null, "first")));
        List<Claim> claims = claim();
        commit(event("k", "follower"), event("other", "free"));

        assertThat(deliveries("status")).containsOnly("pending");
        assertThat(payloads(
                        exchange(node(MAIL, TOPIC), List.of(), demand(100, 100)).claims()))
                .containsExactly("free");

        assertThat(deliver(claims).refused()).isZero();
        assertThat(deliveries("CONCAT(status, ' ', attempts)").subList(0, BATCH))
                .containsOnly("delivered 1");
        assertThat(payloads(claim())).containsExactly("follower");
    }

    @Test
    void everyKindOfOutcomeIsRecordedOnceAndOnlyUnderItsOwnToken() throws SQLException {
        commit(events(BATCH, i -> event(null, "e")));
        List<Claim> old = claim();
        record(old.stream().map(Outcome::released).toArray(Outcome[]::new));
        List<Claim> claims = claim();
        Outcome[] outcomes = {
            Outcome.delivered(claims.get(0), null),
            Outcome.delivered(claims.get(1), "receipt"),
            Outcome.failed(claims.get(2), Duration.ofHours(1), "no"),
            Outcome.dead(claims.get(3), "never"),
            Outcome.skipped(claims.get(4), "filter")
        };

        assertThat(deliver(old).refused()).isEqualTo(BATCH);
        assertThat(record(Outcome.dead(old.get(5), "late")).refused()).isOne();
        assertThat(record(outcomes).refused()).isZero();
        assertThat(record(outcomes).refused()).isEqualTo(outcomes.length);

        assertThat(deliveries("CONCAT(status, ' ', attempts, COALESCE(receipt, last_error, ''))"))
                .startsWith(
                        "delivered 1",
                        "delivered 1receipt",
                        "failed 1no",
                        "dead_letter 1never",
                        "discarded 0filter",
                        "pending 0");
        assertThat(database.column("SELECT error FROM outbox_failure")).containsExactlyInAnyOrder("no", "never");
    }

    @Test
    void whatStaysIsWrittenToItsRowsWithTheSameTokenAndEnd() throws SQLException {
        commit(events(BATCH, i -> event(null, "e")));
        Reply reply = exchange(store, List.of(), demand(100, 100));
        assertThat(reply.dueIn()).isEqualTo(Docket.STAY);

        pass(Docket.STAY);

        assertThat(record().dueIn()).isEqualTo(LEASE.minus(Docket.STAY));
        assertThat(deliveries("status")).containsOnly("delivering");
        assertThat(deliver(reply.claims()).refused()).isZero();
    }

    @Test
    void aDeadNodesBatchIsFoundByAPollAndCountsAnExpiry() throws SQLException {
        commit(events(BATCH, i -> event("k", "e")));
        List<Claim> dead = claim();
        pass(LEASE);
        JdbcStore survivor = node(MAIL, TOPIC);

        assertThat(survivor.poll(Set.of(MAIL))).allMatch(Outlook::ready).hasSize(1);
        assertThat(survivor.exchange(new Exchange(MAIL, 0, rules, List.of(), List.of(), false, demand(100, 100)))
                        .orElseThrow()
                        .claims())
                .hasSize(BATCH);
        assertThat(deliveries("expiries")).containsOnly("1");
        assertThat(deliver(dead).refused()).isEqualTo(BATCH);
    }

    @Test
    void aSlowHandlersBatchIsDeliveringAtOnce() throws SQLException {
        commit(events(BATCH, i -> event(null, "e")));

        assertThat(claim(demand(100, 1))).hasSize(BATCH);
        assertThat(deliveries("status")).containsOnly("delivering");
    }

    @Test
    void aListedLeaseCanBeRenewed() throws SQLException {
        commit(events(BATCH, i -> event(null, "e")));
        List<Claim> claims = claim();
        pass(Duration.ofMillis(400));

        assertThat(store.exchange(new Exchange(MAIL, 0, rules, List.of(), claims.subList(0, 1), false, null))
                        .orElseThrow()
                        .lost())
                .isEmpty();

        pass(LEASE.minusMillis(400));
        assertThat(claim()).hasSize(BATCH - 1);
    }

    @Test
    void anOperatorActsOnTheTrueStatus() throws SQLException {
        commit(events(BATCH, i -> event("k" + i, "e")));
        List<Claim> claims = claim();

        admin().eraseKey(null, "k0", "asked for");

        assertThat(deliveries("status")).startsWith("discarded", "delivering");
        assertThat(deliver(claims).refused()).isOne();
        assertThat(deliveries("status")).startsWith("discarded", "delivered");
    }

    @Test
    void aRenameLeavesAListedBatchToItsNode() throws SQLException {
        commit(events(BATCH, i -> event("k", "e")));
        JdbcStore renamed = new JdbcStore(
                database.dataSource(),
                TestSettings.of(),
                List.of(new Subscriber.Subscription(
                        "post", Set.of(TOPIC), rules, Subscriber.Mode.DISPATCHED, false, Set.of(MAIL))),
                real -> now);
        List<Claim> claims = claim();
        renamed.open();

        assertThat(renamed.exchange(new Exchange("post", 0, rules, List.of(), List.of(), true, demand(100, 100)))
                        .orElseThrow()
                        .claims())
                .isEmpty();
        assertThat(deliver(claims).refused()).isZero();
    }

    @Test
    void aBatchWithDeduplicationKeysIsNotTakenForItsOwnRepeats() throws SQLException {
        for (int i = 0; i < BATCH; i++) {
            commit(List.of(event(null, "e")), new UUID(1, i), null);
        }
        record(claim().stream().map(Outcome::released).toArray(Outcome[]::new));

        assertThat(drain()).hasSize(BATCH);
    }
}
