package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.admin.Backfill;
import dev.outboxee.admin.Conflict;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.TestSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BackfillContractTest extends AdminContract {
    private static final Instant END = Instant.parse("2100-01-01T00:00:00Z");

    @Test
    void aNewDestinationGetsWhatItSubscribesToInCommitOrderAtTheRateAcrossRestarts() throws Exception {
        admin().retire(MAIL, "not yet");
        node("first", "*");
        commit(event("a", "too early"));
        Thread.sleep(3);
        Instant since = Instant.now();
        List<EventRow> events = new ArrayList<>(events(250, i -> event("a", "" + (249 - i))));
        Collections.reverse(events);
        commit(events);
        commit(EventRow.of("user.new", null, "a", "other topic"), event("gone", "erased"));
        commit(List.of(event("a", "delayed")), null, now.plus(Duration.ofDays(1)));
        shadow(event("a", "shadow"));
        admin().eraseKey(null, "gone", "request");
        store = node(MAIL, TOPIC);
        Backfill request = new Backfill("history", MAIL, since, END, "100/s", false);

        admin().backfill(request, "new consumer");

        List<Long> added = new ArrayList<>();
        while (!admin().backfill(request, "again").finished()) {
            fill(node(MAIL, TOPIC));
            added.add(admin().backfills().get(0).added());
            pass(Duration.ofSeconds(1));
        }
        assertThat(added).containsExactly(100L, 200L, 251L, 251L);
        assertThat(drain())
                .containsExactlyElementsOf(
                        events.stream().map(EventRow::payload).toList());
        pass(Duration.ofDays(1));
        assertThat(drain()).containsExactly("delayed");
        assertThatThrownBy(() -> admin().backfill(new Backfill("history", MAIL, since, END, "none", false), ""))
                .isInstanceOf(Conflict.class);
        admin().backfill(new Backfill("twice", MAIL, since, END, "none", false), "");
        fill(store);
        assertThat(drain()).isEmpty();
    }

    @Test
    void aRepairedDestinationGetsWhatItHadFinishedOnceMoreButNoRepeatOrOpenDelivery() throws Exception {
        UUID key = UUID.randomUUID();
        commit(List.of(event("a", "original"), event("a", "repeat")), key, null);
        commit(events(1200, i -> event(null, "done")));
        drain();
        kill("no", event("b", "dead"));
        pass(Duration.ofHours(1));

        admin().backfill(new Backfill("repair", MAIL, Instant.EPOCH, END, "none", true), "");

        List<String> resent = new ArrayList<>();
        while (store.backfill()) {
            resent.addAll(drain());
        }
        assertThat(resent).hasSize(1201).containsOnly("original", "done");
        assertThat(rows("delivery")).isEqualTo(1203);
    }

    @Test
    void aTenantsEndpointGetsOnlyThatTenantsEventsAndACancelledBackfillAddsNoMore() throws Exception {
        commit(
                EventRow.of(TOPIC, "acme", null, "{}"),
                EventRow.of(TOPIC, "else", null, "{}"),
                event(null, "{}"),
                EventRow.of(TOPIC, "acme", null, "{}"),
                EventRow.of(TOPIC, "acme", null, "{}"));
        new JdbcStore(
                        database.dataSource(),
                        TestSettings.of("outbox.encryption-key=" + "A".repeat(43)),
                        List.of(),
                        real -> now)
                .registry()
                .save("webhook:a", "acme", before -> Map.of("topics", "*"));
        admin().backfill(new Backfill("slow", "webhook:a", Instant.EPOCH, END, "2/s", false), "");
        fill(store);

        admin().cancelBackfill("slow", "enough");

        pass(Duration.ofMinutes(1));
        fill(store);
        assertThat(admin().search(Filter.all().destination("webhook:a"), null, 9)
                        .items())
                .extracting(DeliveryInfo::tenant)
                .containsExactly("acme", "acme");
    }

    @Test
    void aShadowEventGoesOnlyToShadowDestinationsAndNeverWaitsForARealOne() throws Exception {
        shadow(event("a", "before"));
        commit(EventRow.of("other", null, null, "unrouted"));
        new JdbcStore(
                        database.dataSource(),
                        TestSettings.of(),
                        List.of(new Subscriber.Subscription("trial", Set.of("*"), rules, Subscriber.Mode.SHADOW)),
                        real -> now)
                .open();
        shadow(event("a", "shadow"));
        commit(event("a", "real"));
        store.exchange(new Exchange("trial", 0, rules, List.of(), List.of(), true, null));

        assertThat(deliveries("destination")).containsExactly("unrouted:other", "trial", MAIL);
        assertThatThrownBy(() -> node("trial", "*")).hasMessageContaining("another name");
        assertThatThrownBy(() -> admin().backfill(new Backfill("x", "trial", Instant.EPOCH, END, "none", false), ""))
                .isInstanceOf(Conflict.class);
    }

    private void shadow(EventRow event) throws SQLException {
        try (Connection connection = database.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            EventRow.insert(connection, List.of(event));
            statement.execute("UPDATE outbox_event SET shadow = TRUE WHERE id = '" + event.id() + "'");
            store.append(connection, List.of(new Fired(event.id(), List.of(TOPIC), true, 0, null, null, null)));
        }
    }

    private static void fill(JdbcStore node) {
        for (int steps = 0; node.backfill(); steps++) {
            assertThat(steps).isLessThan(100);
        }
    }
}
