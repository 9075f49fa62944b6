package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.outboxee.support.Vendor;
import java.sql.SQLException;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A queue goes from empty to large faster than a database's statistics follow. Rows read are counted, and not timed. */
class PlanContractTest extends StoreContract {
    private static final int HISTORY = 5000;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void plansMadeForEmptyTablesDoNotReadAHistoryThatCameLater(boolean analysed) throws SQLException {
        // One connection keeps its plans and its counters.
        HikariDataSource pool = (HikariDataSource) database.dataSource();
        pool.getHikariConfigMXBean().setMaximumPoolSize(1);
        pool.getHikariPoolMXBean().softEvictConnections();
        if (vendor == Vendor.POSTGRESQL) {
            database.execute(
                    "ALTER TABLE outbox_delivery SET (autovacuum_enabled = off); ALTER TABLE outbox_event SET (autovacuum_enabled = off)");
        }
        if (analysed) {
            database.execute(
                    switch (vendor) {
                        case POSTGRESQL -> "VACUUM ANALYZE";
                        case MARIADB -> "ANALYZE TABLE outbox_event, outbox_delivery";
                        case H2 -> "ANALYZE";
                    });
        }
        for (int i = 0; i < 15; i++) {
            cycle();
        }
        commit(events(HISTORY, i -> event("old" + i, "e")));
        assertThat(drain()).hasSize(HISTORY);
        cycle();

        if (vendor != Vendor.H2) {
            long before = rowsRead();
            cycle();
            assertThat(rowsRead() - before).isBetween(1L, HISTORY / 5L);
        }
    }

    private void cycle() throws SQLException {
        commit(event("a", "e"), event("b", "e"), event(null, "e"));
        store.poll(Set.of(MAIL));
        assertThat(drain()).hasSize(3);
    }

    private long rowsRead() {
        if (vendor == Vendor.MARIADB) {
            return database.number(
                    "SELECT CAST(SUM(variable_value) AS SIGNED) FROM information_schema.session_status WHERE variable_name LIKE 'HANDLER_READ%'");
        }
        database.execute("SELECT pg_stat_force_next_flush()");
        return database.number("SELECT SUM(seq_tup_read + COALESCE(idx_tup_fetch, 0)) FROM pg_stat_user_tables");
    }
}
