package dev.outboxee.bench.app;

import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.atomic.AtomicInteger;

/** The current run, and the handler that reports to it. */
@ApplicationScoped
public class Runs {
    record Run(int id, Arrivals arrivals) {}

    private volatile Run current = new Run(0, new Arrivals(1));

    private final AtomicInteger copies = new AtomicInteger();

    /** Has each event arrive once more, and returns the number of that copy. */
    public int addCopy() {
        return copies.getAndIncrement();
    }

    /** Counts each copy as an event of its own, with a key of its own. */
    public void arrived(Outgoing event, int copy) {
        current.arrivals()
                .arrived(event.number() * copies() + copy, event.key() == null ? null : event.key() + "@" + copy);
    }

    private int copies() {
        return Math.max(1, copies.get());
    }

    Run begin(int events) {
        current = new Run(current.id() + 1, new Arrivals(events * copies()));
        return current;
    }

    Arrivals arrivals() {
        return current.arrivals();
    }

    @OutboxHandler("bench")
    void receive(Sample sample) {
        Arrivals.work(sample);
        Run run = current;
        if (sample.run() == run.id()) {
            run.arrivals().arrived(sample.number(), sample.key());
        }
    }
}
