package dev.outboxee.it.chaos;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.Path;
import java.util.List;

/** Two destinations that note each call in the journal. With faults on, one of them fails some events. */
@ApplicationScoped
public class Receivers {
    static final List<String> NAMES = List.of("steady", "moody");

    private final Journal journal = new Journal(Path.of(System.getProperty("chaos.journal")));
    private final boolean failing = Boolean.getBoolean("chaos.failing");

    @OutboxHandler("steady")
    void steady(Ledger.Entry entry) {
        journal.write(Journal.Kind.START, "steady", entry.id());
        journal.write(Journal.Kind.DONE, "steady", entry.id());
    }

    /** The slow calls see to it that a fault nearly always finds something in flight. */
    @OutboxHandler("moody")
    void moody(Ledger.Entry entry, Delivery delivery) throws InterruptedException {
        journal.write(Journal.Kind.START, "moody", entry.id());
        Journal.Kind end = Journal.Kind.FAILED;
        try {
            Thread.sleep(entry.id() % 50 == 0 ? 100 : 1);
            if (failing && entry.id() % 100 == 0 && delivery.attempt() == 1) {
                throw new IllegalStateException("A planned failure");
            }
            end = Journal.Kind.DONE;
        } finally {
            journal.write(end, "moody", entry.id());
        }
    }
}
