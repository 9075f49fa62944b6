package dev.outboxee.jpa.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Outlook;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Reply;
import dev.outboxee.spi.Subscriber.Mode;
import dev.outboxee.spi.Subscriber.Subscription;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Patterns, tenants' destinations, pauses and removal. */
class DestinationContractTest extends StoreContract {
    private static final String KEY = "A".repeat(43) + "=";
    private static final String OTHER_KEY = "B".repeat(42) + "A=";

    @Test
    void patternsThatOverlapGiveOneDelivery() throws SQLException {
        node("orders", "order.*", TOPIC, "order.line.*");
        node("all", "*");
        commit(Stream.of(TOPIC, "order.line.added", "order", "orders.x", "Order.x")
                .map(topic -> EventRow.of(topic, null, null, "e"))
                .toList());

        assertThat(topicsAt("orders")).containsExactly(TOPIC, "order.line.added");
        assertThat(topicsAt("all")).hasSize(5);
    }

    @Test
    void aTenantsDestinationGetsOnlyThatTenantsEventsWhetherRoutedOrAdopted() throws SQLException {
        List<EventRow> events = Stream.of("a", "A", "a ", "b", null)
                .map(tenant -> EventRow.of("user.new", tenant, "k", "" + tenant))
                .toList();
        commit(events);
        commit(List.of(EventRow.of("user.new", "a", "k", "later")), null, now.plusSeconds(60));
        registry(KEY).save("webhook:a", "a", none -> Map.of("topics", "user.*"));
        commit(events.stream()
                .map(event -> EventRow.of("user.new", event.tenant(), "k", "again"))
                .toList());
        assertThat(store.poll(Set.of())).containsExactly(new Outlook("webhook:a", true, Duration.ZERO));
        store.exchange(new Exchange("webhook:a", 1, rules, List.of(), List.of(), true, null));

        assertThat(database.column("""
                SELECT CONCAT(e.tenant, ':', e.payload, CASE WHEN d.lane IS NULL THEN ' delayed' ELSE '' END)
                FROM outbox_delivery d JOIN outbox_event e ON e.id = d.event_id WHERE destination = 'webhook:a' ORDER BY position""")).containsExactly("a:a", "a:later delayed", "a:again");
        assertThat(census().unrouted()).isEqualTo(Map.of("user.new", 8L));
    }

    @Test
    void settingsAreEncryptedAndOpenUnderAnyListedKey() {
        registry(KEY).save("webhook:a", "a", none -> Map.of("topics", "*", "secret", "hunter2 é"));

        assertThat(new String(
                        Base64.getDecoder()
                                .decode(database.column("SELECT settings FROM outbox_destination WHERE revision = 1")
                                        .get(0)),
                        UTF_8))
                .doesNotContain("hunter2");
        assertThat(registry(OTHER_KEY + "," + KEY).list("a"))
                .singleElement()
                .satisfies(entry -> assertThat(entry.settings()).containsEntry("secret", "hunter2 é"));
        assertThat(registry(KEY).list("A")).isEmpty();
        assertThatThrownBy(() -> registry(OTHER_KEY).find("webhook:a")).hasMessageContaining("cannot be decrypted");
        assertThatThrownBy(() -> registry("").save("webhook:b", null, none -> Map.of("topics", "*")))
                .hasMessageContaining("outbox.encryption-key");
    }

    @Test
    void aNodeWithOldSettingsClaimsNothingAndANameNeverChangesItsTenant() throws SQLException {
        registry(KEY).save("webhook:a", "a", none -> Map.of("topics", "*"));
        registry(KEY).save("webhook:a", "a", same -> same);
        commit(EventRow.of(TOPIC, "a", null, "e"));

        Reply reply = store.exchange(new Exchange("webhook:a", 1, rules, List.of(), List.of(), true, demand(9, 9)))
                .orElseThrow();
        assertThat(reply.outdated()).isTrue();
        assertThat(reply.claims()).isEmpty();

        store.admin().retire("webhook:a", "gone");
        assertThat(registry(KEY).find("webhook:a")).isEmpty();
        assertThatThrownBy(() -> registry(KEY).save("webhook:a", "b", none -> Map.of("topics", "*")))
                .hasMessageContaining("another tenant");
    }

    @Test
    void aPauseThatOneNodeRecordsHoldsEveryNodeUntilItEndsOrIsResumed() throws SQLException {
        commit(event(null, "first"));
        Claim first = claim().get(0);
        commit(event(null, "second"));
        record(Outcome.released(first).pausing(Duration.ofMinutes(2), "429"));
        store = node(MAIL, TOPIC);

        pass(Duration.ofSeconds(119));
        assertThat(claim()).isEmpty();
        assertThat(store.poll(Set.of(MAIL))).containsExactly(new Outlook(MAIL, false, Duration.ofSeconds(1)));
        pass(Duration.ofSeconds(1));
        store.admin().pause(MAIL, "");
        assertThat(claim()).isEmpty();
        store.admin().resume(MAIL, "");
        assertThat(drain()).containsExactly("first", "second");
    }

    @Test
    void unsubscribingDiscardsOnlyThatTopicAndReleasesItsFollowers() throws SQLException {
        node(MAIL, "order.paid");
        commit(event("k", "dead"), EventRow.of("order.paid", null, "k", "kept"));
        record(Outcome.dead(claim().get(0), "no"));
        claim();
        store.admin().unsubscribe(MAIL, TOPIC, "obsolete");
        commit(event("k", "unrouted"));

        assertThat(deliveries("CONCAT(destination, ' ', status)"))
                .containsExactly("mail discarded", "mail pending", "unrouted:order.placed pending");
        assertThatThrownBy(() -> store.admin().pause("mial", ""))
                .hasMessage("The outbox has no destination named mial");
    }

    @Test
    void aNodeThatStartedBeforeACdcRouteStillMarksItsEventsAndOtherDatabasesRefuseIt() throws SQLException {
        JdbcStore newer = new JdbcStore(
                database.dataSource(),
                TestSettings.of(),
                List.of(new Subscription("stream", Set.of("user.*"), rules, Mode.CDC)),
                real -> now);
        if (vendor != Vendor.POSTGRESQL) {
            assertThatThrownBy(newer::open).hasMessageContaining("needs PostgreSQL");
            return;
        }
        newer.open();
        commit(EventRow.of("user.new", null, "k", "captured"), event("k", "polled"));

        assertThat(database.column("SELECT CONCAT(payload, ' ', cdc) FROM outbox_event"))
                .containsExactlyInAnyOrder("captured stream", "polled ");
        assertThat(deliveries("destination")).containsExactly(MAIL);
        assertThat(store.cdcDestination(List.of("user.old"))).isEqualTo("stream");
        assertThatThrownBy(() -> node("stream", "user.*"))
                .hasMessageContaining("cannot change to or from the type cdc");
    }

    @Test
    void theInboxForgetsOnlyWhatIsOlderThanAsked() throws SQLException {
        try (Connection connection = database.dataSource().getConnection()) {
            assertThat(store.noteInInbox(connection, "a", "e1")).isTrue();
            assertThat(store.noteInInbox(connection, "b", "e1")).isTrue();
            store.purgeInbox(Instant.now().minusSeconds(60));
            assertThat(store.noteInInbox(connection, "a", "e1")).isFalse();
            store.purgeInbox(Instant.now().plusSeconds(60));
            assertThat(store.noteInInbox(connection, "a", "e1")).isTrue();
        }
    }

    private Registry registry(String keys) {
        return new JdbcStore(
                        database.dataSource(), TestSettings.of("outbox.encryption-key=" + keys), List.of(), real -> now)
                .registry();
    }

    private List<String> topicsAt(String destination) {
        return database.column(
                "SELECT topic FROM outbox_delivery WHERE destination = ? ORDER BY position", destination);
    }
}
