package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Lane;
import dev.outboxee.spi.Rate;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Rules;
import dev.outboxee.support.EventRow;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FairnessContractTest extends StoreContract {

    @Test
    void tenantsWithBacklogsTakeTurns() throws SQLException {
        commit(events(1500, i -> EventRow.of(TOPIC, "t" + i / 500, "k" + i, "t" + i / 500)));
        List<String> turns = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            turns.addAll(payloads(claim(demand(10, 1))));
        }

        assertThat(turns.stream().collect(Collectors.groupingBy(tenant -> tenant, Collectors.counting())))
                .isEqualTo(Map.of("t0", 20L, "t1", 20L, "t2", 20L));
    }

    @Test
    void aTenantWithNoRoomIsSteppedOver() throws SQLException {
        commit(events(3000, i -> EventRow.of(TOPIC, "flood", null, "flood")));
        commit(events(20, i -> EventRow.of(TOPIC, "t" + i, null, "small")));
        long flood = Lane.of("flood", null).tenant();
        Reply reply = exchange(
                store,
                List.of(),
                new Demand(
                        100,
                        Long.MAX_VALUE,
                        1,
                        tenant -> tenant == flood ? 0 : 5,
                        tenant -> true,
                        Map.of(TOPIC, 1),
                        List.of(),
                        true,
                        true));

        assertThat(payloads(reply.claims())).hasSize(20).containsOnly("small");
        assertThat(reply.more()).isFalse();
    }

    @Test
    void aFloodedKeyIsSteppedOver() throws SQLException {
        commit(events(3000, i -> event("hot", "hot")));
        assertThat(claim(demand(1, 1))).hasSize(1);
        commit(events(20, i -> event("k" + i, "other")));

        assertThat(drain()).hasSize(20).containsOnly("other");
    }

    @Test
    void aFloodWithoutKeysDoesNotStarveATenantsKeys() throws SQLException {
        commit(events(3000, i -> event(null, "flood")));
        commit(event("k", "keyed"));

        assertThat(IntStream.range(0, 17)
                        .mapToObj(i -> payloads(claim(demand(10, 1))))
                        .flatMap(List::stream))
                .contains("keyed");
    }

    @Test
    void aDestinationsRateHoldsAcrossNodes() throws SQLException {
        rules = new Rules(LEASE, true, false, new Rate(100, Duration.ofSeconds(1)), null, Duration.ofDays(1));
        commit(events(500, i -> event(null, "e")));
        JdbcStore other = node(MAIL, TOPIC);
        int claimed = 0;
        for (int tick = 0; tick <= 40; tick++) {
            Reply reply = exchange(tick % 2 == 0 ? store : other, List.of(), demand(1000, 1));
            assertThat(reply.throttledFor()).isBetween(Duration.ofMillis(1), Duration.ofMillis(100));
            claimed += reply.claims().size();
            pass(Duration.ofMillis(25));
        }

        assertThat(claimed).as("one second's permits, and the burst of a tenth").isEqualTo(110);
    }

    @Test
    void aTenantsRateHoldsBackOnlyThatTenant() throws SQLException {
        rules = new Rules(LEASE, true, false, null, new Rate(1, Duration.ofMinutes(1)), Duration.ofDays(1));
        commit(events(2000, i -> EventRow.of(TOPIC, "a", null, "a")));
        assertThat(drain()).containsExactly("a");

        commit(EventRow.of(TOPIC, "b", null, "b"), event(null, "none"), event(null, "none"));
        store = node(MAIL, TOPIC);
        assertThat(drain()).containsExactlyInAnyOrder("b", "none", "none");
        pass(Duration.ofMinutes(1));
        assertThat(drain()).containsExactly("a");
    }
}
