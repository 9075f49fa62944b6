package dev.outboxee.it.broker;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** Empties the queue, and gives a line for each message. */
@ApplicationScoped
@Path("queue")
public class QueueReader {
    @Resource(lookup = "java:comp/DefaultJMSConnectionFactory")
    ConnectionFactory factory;

    @Resource(lookup = "jms/small")
    jakarta.jms.Queue queue;

    @GET
    @jakarta.ws.rs.Produces("text/plain;charset=UTF-8")
    public String read() throws JMSException {
        StringBuilder lines = new StringBuilder();
        try (JMSContext context = factory.createContext();
                JMSConsumer consumer = context.createConsumer(queue)) {
            for (Message message = consumer.receive(500); message != null; message = consumer.receive(500)) {
                lines.append(String.join(
                                " ",
                                message.getStringProperty("JMSXGroupID"),
                                message.getBody(String.class).replaceAll(".*\"number\":(\\d+).*", "$1"),
                                message.getStringProperty("ce_type"),
                                message.getStringProperty("outbox_header_sales_channel"),
                                "mode" + message.getJMSDeliveryMode(),
                                message.getStringProperty("ce_id") + "=" + message.getJMSMessageID(),
                                message.getStringProperty("traceparent")))
                        .append('\n');
            }
        }
        return lines.toString();
    }
}
