package dev.outboxee.bench;

import dev.outboxee.jpa.internal.store.JdbcStore;
import dev.outboxee.spi.Claim;
import dev.outboxee.spi.Demand;
import dev.outboxee.spi.Exchange;
import dev.outboxee.spi.Outcome;
import dev.outboxee.spi.Rules;
import dev.outboxee.spi.Subscriber;
import dev.outboxee.support.EventRow;
import dev.outboxee.support.Queries;
import dev.outboxee.support.SharedDatabase;
import dev.outboxee.support.TestSettings;
import dev.outboxee.support.Vendor;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Times the store's claim of 100 deliveries, each with a key of its own, beside rows that must not slow it. */
final class ClaimCost {
    private static final int BATCH = 100;
    private static final String NAME = "claims";
    static final Rules RULES = new Rules(Duration.ofMinutes(1), true, false, null, null, Duration.ofDays(1));

    private final Options options;
    private final com.zaxxer.hikari.HikariDataSource pool = new com.zaxxer.hikari.HikariDataSource();

    ClaimCost(SharedDatabase database, Options options) {

        this.options = options;
        pool.setDataSource(database.dataSource());
        pool.setMaximumPoolSize(1);
    }

    void run() throws Exception {
        int rows = options.events(500_000);
        try (pool) {
            measure(fresh(), 0);
            double empty = print("an empty table", measure(fresh(), 0), 0);

            JdbcStore store = fresh();
            fill(store, 2 * rows, number -> "old-" + number, "status = 'delivered'");
            compare(2 * rows + " delivered", store, 0, empty);

            store = fresh();
            fill(store, 1, number -> "stuck", "status = 'dead_letter'");
            fill(store, rows, number -> "stuck", "status = 'blocked'");
            compare(rows + " blocked", store, 0, empty);

            store = fresh();
            fill(
                    store,
                    rows,
                    number -> "later-" + number,
                    "lane = NULL, next_attempt_at = TIMESTAMP '2999-01-01 00:00:00'");
            compare(rows + " future", store, 0, empty);

            store = fresh();
            commit(store, rows / 10, 10_000, number -> "waiting-" + number);
            compare("10000 tenants' " + rows / 10, store, 10_000, empty);
            Queries.execute(pool, "TRUNCATE TABLE outbox_delivery");
        }
    }

    /** PostgreSQL keeps an index entry for every row that was pending, until autovacuum comes round within a minute. */
    private void compare(String subject, JdbcStore store, int tenants, double empty) throws Exception {
        if (options.database() == Vendor.POSTGRESQL) {
            print(subject + ", before vacuum", measure(store, tenants), empty);
            Queries.execute(pool, "VACUUM outbox_delivery");
        }
        print(subject, measure(store, tenants), empty);
    }

    private static double print(String subject, Series series, double empty) {
        series.print(
                "Claim 100 beside " + subject,
                empty == 0 ? "ms" : String.format(Locale.ROOT, "ms, %.2fx", series.median() / empty));
        return series.median();
    }

    private JdbcStore fresh() {
        JdbcStore store = new JdbcStore(
                pool,
                TestSettings.of(),
                List.of(new Subscriber.Subscription(NAME, Set.of(NAME), RULES)),
                UnaryOperator.identity());
        store.open();
        Queries.execute(pool, "TRUNCATE TABLE outbox_delivery");
        Queries.execute(pool, "TRUNCATE TABLE outbox_event");
        return store;
    }

    private Series measure(JdbcStore store, int tenants) throws Exception {
        return Series.of(4 * options.runs(), 20 * options.runs(), () -> {
            commit(store, BATCH, tenants, number -> UUID.randomUUID().toString());
            List<Claim> claims = new ArrayList<>();
            long start = System.nanoTime();
            while (claims.size() < BATCH) {
                Demand demand = new Demand(
                        BATCH - claims.size(),
                        Long.MAX_VALUE,
                        BATCH,
                        tenant -> BATCH,
                        tenant -> true,
                        Map.of(NAME, 1),
                        List.of(),
                        false,
                        true);
                claims.addAll(exchange(store, List.of(), demand));
            }
            double millis = 1000 * Series.secondsSince(start);
            exchange(
                    store,
                    claims.stream().map(claim -> Outcome.delivered(claim, null)).toList(),
                    null);
            return millis;
        });
    }

    private static List<Claim> exchange(JdbcStore store, List<Outcome> outcomes, @Nullable Demand demand) {
        return store.exchange(new Exchange(NAME, 0, RULES, outcomes, List.of(), false, demand))
                .orElseThrow()
                .claims();
    }

    /** The rows pass through pending, as real ones do. */
    private void fill(JdbcStore store, int rows, IntFunction<String> key, String change) throws SQLException {
        commit(store, rows, 0, key);
        Queries.execute(pool, "UPDATE outbox_delivery SET " + change + " WHERE status = 'pending'");
    }

    private void commit(JdbcStore store, int rows, int tenants, IntFunction<String> key) throws SQLException {
        Backlogs.write(
                pool,
                store,
                rows,
                number -> EventRow.of(
                        NAME,
                        tenants == 0
                                ? null
                                : "tenant-" + ThreadLocalRandom.current().nextInt(tenants),
                        key.apply(number),
                        "{}"));
    }
}
