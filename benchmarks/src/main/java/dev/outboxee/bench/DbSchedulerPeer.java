package dev.outboxee.bench;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.outboxee.bench.app.Sample;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** db-scheduler, with one task for each event. It binds no JSON and keeps no order. */
final class DbSchedulerPeer extends Peer {
    /** The best tuning that was found for each purpose, or none. */
    enum Tuning {
        THROUGHPUT,
        LATENCY,
        DEFAULT
    }

    private final Tuning tuning;

    DbSchedulerPeer(SharedDatabase database, Tuning tuning) {
        super(database, "scheduled_tasks");
        this.tuning = tuning;
    }

    @Override
    public String name() {
        return "db-scheduler";
    }

    @Override
    Running start(DataSource pool, Consumer<Sample> handler) {
        Queries.execute(pool, """
                CREATE TABLE IF NOT EXISTS scheduled_tasks (
                  task_name text NOT NULL, task_instance text NOT NULL, task_data bytea, execution_time timestamptz NOT NULL,
                  picked boolean NOT NULL, picked_by text, last_success timestamptz, last_failure timestamptz, consecutive_failures int,
                  last_heartbeat timestamptz, version bigint NOT NULL, priority smallint, PRIMARY KEY (task_name, task_instance));
                CREATE INDEX IF NOT EXISTS scheduled_due ON scheduled_tasks (execution_time);
                CREATE INDEX IF NOT EXISTS scheduled_alive ON scheduled_tasks (last_heartbeat)""");
        OneTimeTask<String> task = Tasks.oneTime("bench", String.class)
                .execute((instance, context) -> handler.accept(Sample.ofLine(instance.getData())));
        SchedulerBuilder builder = Scheduler.create(pool, task);
        if (tuning != Tuning.DEFAULT) {
            builder = builder.threads(20).pollUsingLockAndFetch(4, 20).pollingInterval(Duration.ofMillis(100));
        }
        Scheduler scheduler = builder.build();
        SchedulerClient client = SchedulerClient.Builder.create(new TransactionAwareDataSourceProxy(pool), task)
                .build();
        scheduler.start();
        return new Running() {
            @Override
            public void store(Sample sample) {
                client.scheduleIfNotExists(
                        task.instance(String.valueOf(sample.number()), sample.line()), Instant.now());
            }

            /** Its default poll would add up to ten seconds. */
            @Override
            public void committed() {
                if (tuning != Tuning.THROUGHPUT) {
                    scheduler.triggerCheckForDueExecutions();
                }
            }

            @Override
            public void close() {
                scheduler.stop();
            }
        };
    }
}
