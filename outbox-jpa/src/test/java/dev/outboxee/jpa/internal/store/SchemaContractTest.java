package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Subscriber.Subscription;
import dev.outboxee.support.Race;
import dev.outboxee.support.TestDatabase;
import dev.outboxee.support.TestSettings;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SchemaContractTest extends StoreContract {

    @Test
    void nodesThatStartTogetherAllMigrateAndRegister() throws Exception {
        Race.run(8, runner -> open("outbox.table-prefix=shop_"));

        assertThat(database.column("SELECT version FROM shop_schema")).containsExactly("1");
        assertThat(database.column("SELECT topic FROM shop_route")).containsExactly(TOPIC);
    }

    @Test
    void validateRefusesMissingTablesAndNamesTheScript() {
        assertThatThrownBy(() -> open("outbox.table-prefix=shop_", "outbox.schema=validate"))
                .isExactlyInstanceOf(OutboxException.class)
                .hasMessageContaining("META-INF/outbox/" + vendor.id() + "/V1__outbox.sql");
    }

    @Test
    void aTableThatLacksAColumnIsRefused() {
        database.execute("ALTER TABLE outbox_delivery DROP COLUMN receipt");

        assertThatThrownBy(() -> open("outbox.schema=validate"))
                .isExactlyInstanceOf(OutboxException.class)
                .hasMessageContaining("V1__outbox.sql")
                .message()
                .containsIgnoringCase("receipt");
    }

    @Test
    void aNewerSchemaIsRefused() {
        database.execute("INSERT INTO outbox_schema VALUES (2)");

        assertThatThrownBy(this::open).hasMessageContaining("schema version 2");
    }

    @Test
    void flywayCanApplyTheScripts() {
        database.close();
        database = new TestDatabase(vendor);
        org.flywaydb.core.Flyway.configure()
                .dataSource(database.dataSource())
                .locations("classpath:META-INF/outbox/" + vendor.id())
                .load()
                .migrate();

        open("outbox.schema=validate");
        assertThat(database.column("SELECT destination FROM outbox_route")).containsExactly(MAIL);
    }

    @Test
    void otherDatabasesAndBadPrefixesAreRefused() {
        assertThatThrownBy(() -> Dialect.of("Oracle", 23, 0))
                .hasMessageContaining("Oracle 23.0, which is not supported");
        assertThatThrownBy(() -> Dialect.of("MariaDB", 10, 5)).hasMessageContaining("MariaDB 10.6");
        assertThatThrownBy(() -> open("outbox.table-prefix=a; DROP TABLE b"))
                .hasMessageStartingWith("outbox.table-prefix");
    }

    private void open(String... settings) {
        new JdbcStore(
                        database.dataSource(),
                        TestSettings.of(settings),
                        List.of(new Subscription(MAIL, Set.of(TOPIC), rules)),
                        real -> real)
                .open();
    }
}
