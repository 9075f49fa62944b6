package dev.outboxee.it.broker;

import dev.outboxee.Outbox;
import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Target;
import dev.outboxee.transport.Transport;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;

/** A transport as an application would write one. */
@ApplicationScoped
public class EchoTransport implements Transport {
    @Outbox("echo")
    public record Echo(String text) {}

    @Override
    public String type() {
        return "echo";
    }

    @Override
    public Sender open(Target target) {
        String label = target.required("label") + target.settings("extra", '-');
        return delivery -> {
            System.out.println(label + " " + delivery.payload());
            return null;
        };
    }

    @Transactional
    void fire(@Observes jakarta.enterprise.event.Startup startup, Event<Echo> echoes) {
        echoes.fire(new Echo("hello"));
    }
}
