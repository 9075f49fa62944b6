package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.EventInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Status;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.TestSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What schema version 1 stored must open whole in every later release. Never edit the fixture to make this pass. */
class FixtureContractTest extends AdminContract {
    @Override
    @BeforeEach
    void createDatabase() {
        database = new TestDatabase(vendor);
        Statements reader = new Statements(Dialect.H2, Statements.DEFAULT_PREFIX);
        Stream.of(vendor.id(), "rows")
                .flatMap(name -> reader.script("fixtures/v1/" + name + ".sql").stream())
                .forEach(database::execute);
        database.execute("UPDATE outbox_destination SET docket = ? WHERE name = 'mail'", (Object)
                HexFormat.of().parseHex(reader.script("fixtures/v1/docket.hex").get(0)));
        store = node(MAIL, TOPIC);
    }

    @Test
    void itOpensAndDrainsInOrder() throws SQLException {
        assertThat(admin().search(Filter.all(), null, 99).items())
                .extracting(DeliveryInfo::status)
                .containsOnly(Status.values());
        DeliveryInfo dead = admin().search(Filter.all().status(Status.DEAD_LETTER), null, 1)
                .items()
                .get(0);
        EventInfo event = admin().event(dead.eventId()).orElseThrow();
        assertThat(event.toString())
                .contains("[masked $/email]", "No mail to [masked]", "region=eu", "Zoë ☃")
                .doesNotContain("ada@");
        assertThat(audit()).containsExactly("ops|discard||A test|1");
        assertThat(admin().modes()).containsEntry("user.new", "on for 10%, shadow");
        assertThat(new JdbcStore(
                                database.dataSource(),
                                TestSettings.of("outbox.encryption-key=" + "A".repeat(43)),
                                List.of(),
                                real -> now)
                        .registry()
                        .find("webhook:acme")
                        .orElseThrow()
                        .settings())
                .containsEntry("url", "https://hooks.example.com/");
        commit(EventRow.of(TOPIC, "acme", "b", "\"new\""));

        List<String> drained = drain();

        assertThat(drained)
                .containsOnly("\"delivering\"", "\"pending\"", "\"failed\"", "\"delayed\"")
                .hasSize(4)
                .containsSubsequence("\"delivering\"", "\"pending\"");
        assertThat(database.column("SELECT lease_token FROM outbox_failure WHERE error LIKE 'The lease expired%'"))
                .containsExactlyInAnyOrder("7", "8");
        admin().replay(dead.eventId(), MAIL, "");
        assertThat(drain())
                .containsExactly("{\"email\":\"ada@example.com\",\"name\":\"Zoë ☃\"}", "\"blocked\"", "\"new\"");
        assertThat(census().unrouted()).containsEntry("other", 1L);
        try (Connection connection = database.dataSource().getConnection()) {
            assertThat(store.noteInInbox(connection, "warehouse", "seen")).isFalse();
        }
    }
}
