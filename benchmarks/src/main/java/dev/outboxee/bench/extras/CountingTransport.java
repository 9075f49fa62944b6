package dev.outboxee.bench.extras;

import dev.outboxee.bench.app.Outgoing;
import dev.outboxee.bench.app.Runs;
import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Target;
import dev.outboxee.transport.Transport;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;

/** The type {@code count}, which reads each event and notes its arrival, as the handler does. */
@ApplicationScoped
public class CountingTransport implements Transport {
    private final Jsonb json = JsonbBuilder.create();

    @Inject
    Runs runs;

    @Override
    public String type() {
        return "count";
    }

    @Override
    public Sender open(Target target) {
        int copy = runs.addCopy();
        return delivery -> {
            runs.arrived(json.fromJson(delivery.payload(), Outgoing.class), copy);
            return null;
        };
    }
}
