package dev.outboxee.bench.app;

import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;

/** The current run, and the handler that reports to it. */
@ApplicationScoped
public class Runs {
    record Run(int id, Arrivals arrivals) {}

    private volatile Run current = new Run(0, new Arrivals(1));

    Run begin(int events) {
        current = new Run(current.id() + 1, new Arrivals(events));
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
