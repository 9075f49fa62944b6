package dev.outboxee.bench;

import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import java.util.Locale;
import javax.sql.DataSource;

/** PostgreSQL's own counters. The statements leave out BEGIN, SET and COMMIT. */
record Costs(long statements, long commits, long walBytes) {

    static Costs read(SharedDatabase database) throws InterruptedException {
        DataSource source = database.dataSource();
        Queries.execute(source, "CREATE EXTENSION IF NOT EXISTS pg_stat_statements");
        // An idle connection reports its commits up to ten seconds late.
        Thread.sleep(11_000);
        return new Costs(
                Queries.number(
                        source,
                        "SELECT COALESCE(SUM(calls), 0) FROM pg_stat_statements WHERE query !~ '^(BEGIN|SET|COMMIT)'"),
                Queries.number(source, "SELECT xact_commit FROM pg_stat_database WHERE datname = current_database()"),
                Queries.number(source, "SELECT pg_current_wal_lsn() - '0/0'"));
    }

    void printSince(Costs before, double events) {
        System.out.printf(
                Locale.ROOT,
                "  for each event: %.4f statements, %.4f commits, %,.0f bytes of WAL%n",
                (statements - before.statements) / events,
                (commits - before.commits) / events,
                (walBytes - before.walBytes) / events);
    }
}
