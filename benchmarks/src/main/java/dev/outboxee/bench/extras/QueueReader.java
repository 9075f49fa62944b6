package dev.outboxee.bench.extras;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Empties the JMS queue. */
@ApplicationScoped
@Path("queue")
public class QueueReader {
    @Resource(lookup = "java:comp/DefaultJMSConnectionFactory")
    ConnectionFactory connections;

    @Resource(lookup = "jms/orders")
    Queue queue;

    @GET
    @Produces(MediaType.APPLICATION_JSON)
    public List<String> take() {
        try (JMSContext context = connections.createContext();
                JMSConsumer consumer = context.createConsumer(queue)) {
            return Stream.generate(() -> consumer.receiveBody(String.class, 200))
                    .takeWhile(Objects::nonNull)
                    .toList();
        }
    }
}
