package dev.outboxee.bench;

import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.Vendor;
import java.util.Locale;

/**
 * PostgreSQL's own counters. The statements leave out BEGIN, COMMIT, and SET in both its forms. The commits are the explicit
 * ones or the transactions that wrote, whichever are more.
 */
record Costs(double statements, double explicitCommits, double writes, double walBytes) {
    static final Costs NONE = new Costs(0, 0, 0, 0);

    static Costs read(SharedDatabase database) {
        if (database.vendor() != Vendor.POSTGRESQL) {
            return NONE;
        }
        Queries.execute(database.dataSource(), "CREATE EXTENSION IF NOT EXISTS pg_stat_statements");
        double[] values =
                database.column("""
                SELECT unnest(ARRAY[COALESCE(SUM(calls) FILTER (WHERE query !~ '^(BEGIN|SET|COMMIT)|set_config'), 0),
                  COALESCE(SUM(calls) FILTER (WHERE query = 'COMMIT'), 0),
                  pg_snapshot_xmax(pg_current_snapshot())::text::numeric, pg_current_wal_insert_lsn() - '0/0'])
                FROM pg_stat_statements""").stream().mapToDouble(Double::parseDouble).toArray();
        return new Costs(values[0], values[1], values[2], values[3]);
    }

    Costs since(Costs before, double events) {
        return new Costs(
                (statements - before.statements) / events,
                (explicitCommits - before.explicitCommits) / events,
                (writes - before.writes) / events,
                (walBytes - before.walBytes) / events);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%.3f statements, %.3f commits, %,.0f B of WAL",
                statements,
                Math.max(explicitCommits, writes),
                walBytes);
    }
}
