package dev.outboxee.it.chaos;

import dev.outboxee.Outbox;
import dev.outboxee.support.Queries;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import java.util.Arrays;
import java.util.Random;
import javax.sql.DataSource;

/**
 * The application under chaos. Each entry is fired first and only then numbered, under its account's row lock, so the
 * numbers give the order of the commits and owe nothing to the outbox.
 */
@ApplicationScoped
@Path("post")
public class Ledger {
    static final int ACCOUNTS = 200;

    @ApplicationPath("/")
    public static class Root extends Application {}

    @Outbox("ledger.entry")
    public record Entry(
            long id, @Outbox.Key int account, @Outbox.Tenant int branch) {}

    @Inject
    Event<Entry> entries;

    @Inject
    UserTransaction transaction;

    @Resource(lookup = "jdbc/shop")
    DataSource shop;

    /** Runs transactions of one to five entries, rolls one in twenty back, and says how many entries it committed. */
    @GET
    public String post(@QueryParam("seed") long seed) throws Exception {
        Random random = new Random(seed);
        int committed = 0;
        for (int round = 0; round < 10; round++) {
            // Squaring makes a few accounts hot.
            int account = (int) (ACCOUNTS * Math.pow(random.nextDouble(), 2));
            long[] ids = random.longs(1 + random.nextInt(5)).toArray();
            boolean commit = false;
            transaction.begin();
            try {
                Arrays.stream(ids).forEach(id -> entries.fire(new Entry(id, account, account % 7)));
                Arrays.stream(ids).forEach(id -> Queries.execute(shop, """
                        WITH a AS (UPDATE account SET entries = entries + 1 WHERE id = ? RETURNING id, entries)
                        INSERT INTO entry SELECT ?, id, entries FROM a""", account, id));
                commit = random.nextInt(20) > 0;
            } finally {
                if (commit) {
                    transaction.commit();
                    committed += ids.length;
                } else {
                    transaction.rollback();
                }
            }
        }
        return String.valueOf(committed);
    }
}
