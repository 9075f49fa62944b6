package dev.outboxee.bench;

import dev.outboxee.bench.app.Sample;
import dev.outboxee.support.SharedDatabase;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Plain SQL on two threads, with no retries, JSON binding or order. */
final class SqlPeer extends Peer {
    /** How it takes a batch. */
    enum Way {
        /** Locks 100 rows, delivers while it holds them, and updates each. */
        TEXTBOOK,
        /** Leases 500 narrow rows in one statement, and acknowledges them in another: the least that a leasing design costs. */
        FLOOR
    }

    private final Way way;

    SqlPeer(SharedDatabase database, Way way) {
        super(database, "plain_event, plain_lease");
        this.way = way;
    }

    @Override
    public String name() {
        return way == Way.TEXTBOOK ? "Textbook poller" : "Raw SQL floor";
    }

    @Override
    Running start(DataSource pool, Consumer<Sample> handler) {
        JdbcTemplate sql = new JdbcTemplate(pool);
        sql.execute("""
                CREATE TABLE IF NOT EXISTS plain_event (id int PRIMARY KEY, payload text, done boolean);
                CREATE TABLE IF NOT EXISTS plain_lease (id int PRIMARY KEY, state int);
                CREATE INDEX IF NOT EXISTS plain_event_open ON plain_event (id) WHERE NOT done;
                CREATE INDEX IF NOT EXISTS plain_lease_open ON plain_lease (id) WHERE state = 0""");
        TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
        RowMapper<Integer> deliver = (row, index) -> {
            handler.accept(Sample.ofLine(row.getString(2)));
            return row.getInt(1);
        };
        BooleanSupplier batch = way == Way.TEXTBOOK
                ? () -> Boolean.TRUE.equals(transactions.execute(transaction -> textbook(sql, deliver)))
                : () -> floor(sql, deliver);
        ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
        for (int i = 0; i < 2; i++) {
            var unused = threads.scheduleWithFixedDelay(
                    () -> {
                        while (batch.getAsBoolean()) {
                            // There may be more.
                        }
                    },
                    0,
                    10,
                    TimeUnit.MILLISECONDS);
        }
        return new Running() {
            @Override
            public void store(Sample sample) {
                sql.update(
                        "INSERT INTO plain_event VALUES (?, ?, ?)", sample.number(), sample.line(), way == Way.FLOOR);
                if (way == Way.FLOOR) {
                    sql.update("INSERT INTO plain_lease VALUES (?, 0)", sample.number());
                }
            }

            @Override
            public void close() {
                threads.shutdown();
            }
        };
    }

    private static boolean textbook(JdbcTemplate sql, RowMapper<Integer> deliver) {
        List<Integer> ids = sql.query(
                "SELECT id, payload FROM plain_event WHERE NOT done ORDER BY id LIMIT 100 FOR UPDATE SKIP LOCKED",
                deliver);
        ids.forEach(id -> sql.update("UPDATE plain_event SET done = true WHERE id = ?", id));
        return !ids.isEmpty();
    }

    private static boolean floor(JdbcTemplate sql, RowMapper<Integer> deliver) {
        List<Integer> ids = sql.query("""
                UPDATE plain_lease l SET state = 1
                WHERE id = ANY(ARRAY(SELECT id FROM plain_lease WHERE state = 0 ORDER BY id LIMIT 500 FOR UPDATE SKIP LOCKED))
                RETURNING id, (SELECT payload FROM plain_event e WHERE e.id = l.id)""", deliver);
        return !ids.isEmpty()
                && sql.update("UPDATE plain_lease SET state = 2 WHERE id = ANY(?)", (Object)
                                ids.toArray(Integer[]::new))
                        > 0;
    }
}
