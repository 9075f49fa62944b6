package dev.outboxee.jpa.internal.capture;

import dev.outboxee.OutboxException;
import dev.outboxee.Seeder;
import dev.outboxee.admin.Page;
import dev.outboxee.jpa.internal.store.Seeds;
import dev.outboxee.spi.Rate;
import dev.outboxee.spi.Text;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;

/** The injectable {@link Seeder}. A seed's row is locked for each page, so two nodes that run it share the work. */
@ApplicationScoped
public class JtaSeeder implements Seeder {
    /** What a page stored, and whether it was the last. */
    public record Step(int events, boolean finished) {}

    private static final int LARGEST_PAGE = 500;

    @Inject
    Storage storage;

    @Inject
    Capture capture;

    /** This bean, with its interceptor. */
    @Inject
    JtaSeeder self;

    @Override
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public long seed(String name, String rate, Source source) throws InterruptedException {
        Text.name("A seed's name", name, Text.MAX_DESTINATION);
        Rate limit = Rate.parse(rate);
        storage.open();
        storage.parts().store().seeds().create(name);
        long seeded = 0;
        while (true) {
            long start = System.nanoTime();
            Step step = self.page(name, source, Rate.inASecond(limit, LARGEST_PAGE));
            seeded += step.events();
            if (step.finished()) {
                return seeded;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            TimeUnit.NANOSECONDS.sleep(Rate.nanosFor(limit, step.events()) - (System.nanoTime() - start));
        }
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public Step page(String name, Source source, int limit) {
        Seeds seeds = storage.parts().store().seeds();
        try (Connection connection = storage.parts().source().getConnection()) {
            Seeds.Place place = seeds.lock(connection, name);
            if (place.finished()) {
                return new Step(0, true);
            }
            Page<?> page = source.read(place.after(), limit);
            if (page.next() != null && page.next().equals(place.after())) {
                throw new OutboxException(
                        "The source of the seed " + name + " gave the same next twice; return null on the last page");
            }
            page.items().forEach(capture::seed);
            seeds.advance(connection, name, page.next());
            return new Step(page.items().size(), page.next() == null);
        } catch (SQLException e) {
            throw new OutboxException("The seed " + name + " could not keep its place; run it again", e);
        }
    }
}
