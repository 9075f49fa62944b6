package dev.outboxee.jpa.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Timeline;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Retention;
import dev.outboxee.spi.Service;
import dev.outboxee.support.EventRow;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What the tests of {@link OutboxAdmin} share. */
abstract class AdminContract extends StoreContract {
    static final Service SERVED = new Service(MAIL, "handler", null, Map.of(TOPIC, 1), true, false, false);

    OutboxAdmin admin() {
        return store.admin().as("ops");
    }

    /** Commits the events, makes dead letters of those that can be claimed, and parks what is behind them. */
    void kill(String error, EventRow... events) throws SQLException {
        commit(events);
        for (List<Claim> claims = claim(demand(1000, 1)); !claims.isEmpty(); claims = claim(demand(1000, 1))) {
            record(claims.stream().map(claim -> Outcome.dead(claim, error)).toArray(Outcome[]::new));
        }
    }

    void mask(EventRow event, String... lines) {
        database.execute("UPDATE outbox_event SET masks = ? WHERE id = ?", String.join("\n", lines), event.id());
    }

    List<UUID> find(Filter filter) {
        return admin().search(filter, null, 200).items().stream()
                .map(DeliveryInfo::eventId)
                .toList();
    }

    Timeline timeline(EventRow event) {
        return admin().event(event.id()).orElseThrow().timelines().get(0);
    }

    List<String> audit() {
        return admin().audit(null, 200).items().stream()
                .map(entry -> String.join(
                        "|", entry.actor(), entry.action(), entry.detail(), entry.reason(), "" + entry.affected()))
                .toList();
    }

    static void purge(JdbcStore node, Retention retention) {
        for (int steps = 0; node.purge(retention); steps++) {
            assertThat(steps).isLessThan(1000);
        }
    }

    long rows(String table) {
        return database.number("SELECT COUNT(*) FROM outbox_" + table);
    }
}
