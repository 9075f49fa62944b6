package dev.outboxee.bench.app;

import dev.outboxee.support.Queries;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import javax.sql.DataSource;

/** The business transaction. */
@ApplicationScoped
public class Business {
    @Inject
    Event<Sample> events;

    @Resource(lookup = "jdbc/shop")
    DataSource shop;

    @Transactional
    public void commit(List<Sample> samples, boolean insert, Arrivals arrivals) {
        if (insert) {
            Queries.execute(
                    shop,
                    "INSERT INTO bench_order (id, note) VALUES (?, ?)",
                    (long) samples.get(0).run() << 32 | samples.get(0).number(),
                    "an order");
        }
        samples.forEach(events::fire);
        samples.forEach(sample -> arrivals.sending(sample.number()));
    }
}
