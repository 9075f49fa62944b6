package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.StoredEvent;
import dev.outboxee.support.EventRow;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoutingContractTest extends StoreContract {

    @Test
    void anEventGetsADeliveryForEachDestinationAndARestartRemovesNoRoute() throws SQLException {
        node("audit", TOPIC, "order.paid");
        node("audit", TOPIC);
        commit(event("k", "a"), EventRow.of("order.paid", null, "k", "b"));

        assertThat(deliveries("CONCAT(topic, ' ', destination)"))
                .containsExactlyInAnyOrder("order.placed mail", "order.placed audit", "order.paid audit");
    }

    @Test
    void whatIsStoredIsReadBackWhole() throws SQLException {
        EventRow event = EventRow.of(TOPIC, "tenant'😀", "key\"😀 ", "\"😀\\u0000'" + "é".repeat(400_000) + "\"");
        commit(event);
        StoredEvent stored = store.load(List.of(event.id(), UUID.randomUUID())).get(event.id());

        assertThat(stored)
                .usingRecursiveComparison()
                .comparingOnlyFields("id", "topic", "tenant", "key", "payload")
                .isEqualTo(new StoredEvent(
                        event.id(), TOPIC, event.key(), event.tenant(), 1, now, null, event.payload(), Map.of()));
        assertThat(stored.createdAt())
                .isBetween(Instant.now().minusSeconds(600), Instant.now().plusSeconds(1));
    }

    @Test
    void deliveriesAreRefusedOnAConnectionThatCannotSeeTheirEvents() throws SQLException {
        EventRow event = event("k", "a");
        try (Connection business = database.dataSource().getConnection();
                Connection other = database.dataSource().getConnection()) {
            business.setAutoCommit(false);
            EventRow.insert(business, List.of(event));

            assertThatThrownBy(() -> store.append(other, List.of(new Fired(event.id(), TOPIC, null))))
                    .isInstanceOf(OutboxException.class)
                    .hasMessageContaining("outbox.datasource");
        }
    }

    @Test
    void unroutedEventsAreCountedAndFlowInOrderToEveryNewSubscriber() throws SQLException {
        List<EventRow> early = events(1500, i -> EventRow.of("order.paid", null, "k", "e" + i));
        commit(early);
        assertThat(census().unrouted()).isEqualTo(Map.of("order.paid", 1500L));

        node("audit", "order.paid");
        store = node(MAIL, "order.paid");
        commit(EventRow.of("order.paid", null, "k", "routed"));
        assertThat(store.poll(Set.of(MAIL)).get(0).dueIn()).isZero();
        Demand paid = new Demand(
                1000,
                Long.MAX_VALUE,
                1000,
                tenant -> 1000,
                tenant -> true,
                Map.of("order.paid", 1),
                List.of(),
                true,
                true);
        List<String> received = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            List<Claim> claims = claim(paid);
            received.addAll(payloads(claims));
            deliver(claims);
        }

        assertThat(received)
                .isEqualTo(Stream.concat(early.stream().map(EventRow::payload), Stream.of("routed"))
                        .toList());
        assertThat(census().unrouted()).isEmpty();
        assertThat(deliveries("destination")).filteredOn("audit"::equals).hasSize(1501);
    }

    @Test
    void anOldNodeLeavesNewTopicsAndVersionsAndWhatFollowsThem() throws SQLException {
        node(MAIL, "order.paid");
        commit(events(1200, i -> EventRow.of("order.paid", null, null, "new topic")));
        commit(
                event("k", "before"),
                new EventRow(UUID.randomUUID(), TOPIC, 2, null, "k", "v2"),
                event("k", "after"),
                event(null, "unkeyed"));

        assertThat(drain()).containsExactlyInAnyOrder("before", "unkeyed");
        assertThat(deliveries("CONCAT(status, attempts)"))
                .filteredOn("pending0"::equals)
                .hasSize(1202);
    }
}
