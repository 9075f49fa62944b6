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
    public static final String INSERT = "INSERT INTO bench_order (id, note) VALUES (?, 'an order')";

    @Inject
    Event<Sample> events;

    @Inject
    Event<Outgoing> outgoing;

    @Resource(lookup = "jdbc/shop")
    DataSource shop;

    @Transactional
    public void commit(List<Sample> samples, Load load, Arrivals arrivals) {
        if (load.business()) {
            Queries.execute(shop, INSERT, orderId(samples.get(0)));
        }
        for (Sample sample : samples) {
            if (load.fire() == Load.Fire.OUTGOING) {
                outgoing.fire(
                        new Outgoing(sample.run(), sample.number(), sample.key(), sample.tenant(), 0, sample.text()));
            } else if (load.fire() == Load.Fire.SAMPLE) {
                events.fire(sample);
            }
        }
        samples.forEach(sample -> arrivals.sending(sample.number()));
    }

    public static long orderId(Sample sample) {
        return (long) sample.run() << 32 | sample.number();
    }
}
