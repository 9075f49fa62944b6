package dev.outboxee.bench;

import com.zaxxer.hikari.HikariDataSource;
import dev.outboxee.bench.app.Arrivals;
import dev.outboxee.bench.app.Business;
import dev.outboxee.bench.app.Load;
import dev.outboxee.bench.app.Sample;
import dev.outboxee.spi.Text;
import dev.outboxee.support.Race;
import dev.outboxee.support.SharedDatabase;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Another library, in this JVM. It is started for each run, so that its polling slows no other. */
abstract class Peer implements Contender {
    /** The library while it runs. */
    interface Running extends AutoCloseable {
        /** Stores the event in the current transaction. */
        void store(Sample sample);

        default void committed() {}

        @Override
        void close();
    }

    private final SharedDatabase database;
    private final String table;

    Peer(SharedDatabase database, String table) {
        this.database = database;
        this.table = table;
    }

    /** Creates its tables if they are missing, and starts to deliver. */
    abstract Running start(DataSource pool, Consumer<Sample> handler);

    @Override
    public Result drain(Load load) throws Exception {
        return run(load, true);
    }

    @Override
    public Result live(Load load) throws Exception {
        return run(load, false);
    }

    private Result run(Load load, boolean backlog) throws Exception {
        Arrivals arrivals = new Arrivals(load.events());
        Stopwatch watch = new Stopwatch(database, load);
        int run = -ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSource(database.dataSource());
            pool.setMaximumPoolSize(24);
            TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
            JdbcTemplate sql = new JdbcTemplate(pool);
            try (Running running = start(pool, arrivals::handle)) {
                // A visit while the table is empty would leave the peer with plans that read all of it.
                Text.list(table)
                        .forEach(name -> sql.execute("ALTER TABLE " + name + " SET (autovacuum_enabled = off)"));
                if (backlog) {
                    transactions.executeWithoutResult(transaction -> {
                        load.produce(run, 0, batch -> batch.forEach(running::store));
                        // Fresh statistics give the peer its best plans. Outbox EE gets none.
                        sql.execute("ANALYZE " + table);
                        watch.start();
                    });
                    running.committed();
                } else {
                    watch.start();
                    Race.run(
                            load.producers(),
                            producer -> load.produce(run, producer, batch -> {
                                transactions.executeWithoutResult(transaction -> {
                                    sql.update(Business.INSERT, Business.orderId(batch.get(0)));
                                    batch.forEach(running::store);
                                    batch.forEach(sample -> arrivals.sending(sample.number()));
                                });
                                running.committed();
                            }));
                }
                return watch.stop(arrivals.await(), () -> Thread.sleep(100));
            } finally {
                sql.execute("TRUNCATE TABLE " + table);
            }
        }
    }
}
