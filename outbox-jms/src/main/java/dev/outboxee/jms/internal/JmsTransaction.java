package dev.outboxee.jms.internal;

import dev.outboxee.Delivery;
import dev.outboxee.transport.Target;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.TextMessage;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sends a batch in one JTA transaction, which is the only kind that a container's sessions portably join. */
@ApplicationScoped
public class JmsTransaction {

    /** Returns the messages' ids once they have committed. They are persistent, which is JMS's default. */
    @Transactional(value = Transactional.TxType.REQUIRES_NEW, rollbackOn = JMSException.class)
    public List<String> send(ConnectionFactory factory, Destination queue, Target target, List<Delivery> deliveries)
            throws JMSException {
        List<String> ids = new ArrayList<>();
        try (JMSContext context = factory.createContext()) {
            JMSProducer producer = context.createProducer();
            for (Delivery delivery : deliveries) {
                TextMessage message = context.createTextMessage(delivery.payload());
                message.setJMSType(delivery.topic());
                if (delivery.key() != null) {
                    message.setStringProperty("JMSXGroupID", delivery.key());
                }
                for (Map.Entry<String, String> attribute :
                        target.cloudEvent(delivery).entrySet()) {
                    message.setStringProperty("ce_" + attribute.getKey(), attribute.getValue());
                }
                // A property's name must be a Java identifier.
                for (Map.Entry<String, String> header : delivery.headers().entrySet()) {
                    message.setStringProperty(
                            "outbox_header_" + header.getKey().replaceAll("[.-]", "_"), header.getValue());
                }
                for (Map.Entry<String, String> trace : delivery.traceContext().entrySet()) {
                    message.setStringProperty(trace.getKey(), trace.getValue());
                }
                producer.send(queue, message);
                ids.add(message.getJMSMessageID());
            }
        }
        return ids;
    }
}
