package dev.outboxee.bench;

import dev.outboxee.bench.app.Load;
import dev.outboxee.jpa.internal.store.Fired;
import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Fills and empties the tables between runs. */
final class Backlogs {
    private Backlogs() {}

    /** Commits the events while the dispatcher is locked out, does the last thing, and lets the dispatcher in. */
    static void build(SharedDatabase database, Node node, Load load, Callable<?> last) throws Exception {
        try (Connection gate = database.dataSource().getConnection();
                Statement lock = gate.createStatement()) {
            gate.setAutoCommit(false);
            lock.execute(
                    database.vendor() == Vendor.POSTGRESQL
                            ? "LOCK TABLE outbox_destination IN EXCLUSIVE MODE"
                            : "SELECT name FROM outbox_destination FOR UPDATE");
            node.load(load);
            last.call();
            gate.commit();
        }
    }

    /** On one connection and by the index, so that asking takes little from the run. */
    static void awaitRecorded(SharedDatabase database) throws InterruptedException {
        try (SingleConnectionDataSource one =
                new SingleConnectionDataSource(database.dataSource().getConnection(), true)) {
            if (database.vendor() == Vendor.POSTGRESQL) {
                Queries.execute(one, "SET enable_seqscan = off; SET enable_bitmapscan = off");
            }
            while (!Queries.column(
                            one, "SELECT 1 FROM outbox_delivery WHERE status IN ('pending', 'delivering') LIMIT 1")
                    .isEmpty()) {
                Thread.sleep(20);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static void clear(SharedDatabase database) {
        Queries.execute(database.dataSource(), "TRUNCATE TABLE outbox_delivery");
        Queries.execute(database.dataSource(), "TRUNCATE TABLE outbox_event");
    }

    /** Commits events straight to the store, which is quicker than through a server. */
    static void write(DataSource source, JdbcStore store, int rows, IntFunction<EventRow> event) throws SQLException {
        for (int from = 0; from < rows; from += 5000) {
            List<EventRow> events = IntStream.range(from, Math.min(rows, from + 5000))
                    .mapToObj(event)
                    .toList();
            try (Connection connection = source.getConnection()) {
                connection.setAutoCommit(false);
                EventRow.insert(connection, events);
                store.append(
                        connection,
                        events.stream()
                                .map(row -> new Fired(row.id(), row.topic(), row.tenant()))
                                .toList());
                connection.commit();
            }
        }
    }
}
