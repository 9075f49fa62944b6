package dev.outboxee.kafka.internal;

import dev.outboxee.spi.Text;
import dev.outboxee.transport.Sender;
import dev.outboxee.transport.Target;
import dev.outboxee.transport.Transport;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;

/** The type {@code kafka}: checks a destination's settings, and gives it a producer of its own. */
@ApplicationScoped
public class KafkaTransport implements Transport {
    /** With any other value an acknowledged event could be lost, repeated out of order or garbled. */
    private static final Map<String, String> FIXED = Map.of(
            "acks", "all",
            "enable.idempotence", "true",
            "partitioner.ignore.keys", "false",
            "key.serializer", StringSerializer.class.getName(),
            "value.serializer", StringSerializer.class.getName());

    @Override
    public String type() {
        return "kafka";
    }

    @Override
    public Sender open(Target target) {
        String topic = target.setting("topic").orElse(target.name());
        if (!topic.matches("(?!\\.{1,2}$)[A-Za-z0-9._-]{1,249}")) {
            throw target.refusal(
                    "topic",
                    "is not a Kafka topic; write up to 249 ASCII letters, digits, dots, hyphens and underscores");
        }
        // A send cannot be cancelled, so the producer gives up before the delivery times out.
        long timeout = Math.min(target.timeout().toMillis(), Integer.MAX_VALUE);
        Map<String, Object> config = new HashMap<>(Map.of(
                "max.block.ms", String.valueOf(timeout / 6),
                "request.timeout.ms", String.valueOf(timeout / 3),
                "delivery.timeout.ms", String.valueOf(timeout * 2 / 3),
                "linger.ms", "0",
                "batch.size", "131072",
                "max.request.size", String.valueOf(2 << 20)));
        Map<String, String> given = target.settings("producer", '.');
        given.forEach((name, value) -> {
            if (name.equals("transactional.id")
                    || !FIXED.getOrDefault(name, value)
                            .equalsIgnoreCase(name.equals("acks") ? value.replace("-1", "all") : value)) {
                throw target.refusal("producer." + name, "would break the outbox's guarantees; remove it");
            }
        });
        config.putAll(given);
        config.putAll(FIXED);
        if (!Text.list(target.required("producer.bootstrap.servers")).stream()
                .allMatch(server -> server.matches(".+:\\d{1,5}"))) {
            throw target.refusal(
                    "producer.bootstrap.servers", "is not valid; write host:port, with commas between several");
        }
        try {
            new ProducerConfig(config);
        } catch (KafkaException e) {
            throw target.refusal("producer.*", "is refused by Kafka: " + e.getMessage());
        }
        return new KafkaSender(target, topic, config);
    }
}
