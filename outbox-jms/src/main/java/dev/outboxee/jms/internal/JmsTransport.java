package dev.outboxee.jms.internal;

import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Target;
import dev.outboxee.transport.Transport;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** The type {@code jms}, on the container's connection factory. */
@ApplicationScoped
public class JmsTransport implements Transport {
    @Inject
    JmsTransaction transaction;

    @Override
    public String type() {
        return "jms";
    }

    @Override
    public Sender open(Target target) {
        ConnectionFactory factory = lookUp(
                target,
                "connection-factory",
                target.setting("connection-factory").orElse("java:comp/DefaultJMSConnectionFactory"),
                ConnectionFactory.class);
        Destination queue = lookUp(target, "queue", target.required("queue"), Destination.class);
        return new JmsSender(deliveries -> transaction.send(factory, queue, target, deliveries));
    }

    @SuppressWarnings("BanJNDI") // The name comes from the deployment, never from an event or a request.
    private static <T> T lookUp(Target target, String setting, String name, Class<T> type) {
        String complaint = "(" + name + ") names no JMS " + type.getSimpleName()
                + "; define it in the server, and give its JNDI name";
        try {
            Object found = InitialContext.doLookup(name);
            if (type.isInstance(found)) {
                return type.cast(found);
            }
            throw target.refusal(setting, complaint);
        } catch (NamingException e) {
            throw target.refusal(setting, complaint);
        }
    }
}
