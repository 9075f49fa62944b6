package dev.outboxee.kafka.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxee.Delivery;
import dev.outboxee.PermanentFailure;
import dev.outboxee.transport.BatchSender;
import dev.outboxee.transport.Rebuff;
import dev.outboxee.transport.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Sends batches and waits for every acknowledgement. After a record fails for good, Kafka still sends later ones; that
 * reorders nothing here, because a batch never holds two events of a key.
 */
final class KafkaSender implements BatchSender {
    private final Target target;
    private final String topic;
    private final Map<String, Object> config;
    private @Nullable Producer<@Nullable String, String> producer;
    private boolean closed;

    KafkaSender(Target target, String topic, Map<String, Object> config) {
        this.target = target;
        this.topic = topic;
        this.config = config;
    }

    @Override
    public List<CompletableFuture<@Nullable String>> sendAll(List<Delivery> deliveries) {
        Producer<@Nullable String, String> open = producer();
        // Otherwise each record would wait for a missing broker in turn.
        open.partitionsFor(topic);
        List<CompletableFuture<@Nullable String>> results = new ArrayList<>(deliveries.size());
        for (Delivery delivery : deliveries) {
            CompletableFuture<@Nullable String> result = new CompletableFuture<>();
            results.add(result);
            try {
                var unused = open.send(record(delivery), (stored, failure) -> {
                    if (failure == null) {
                        result.complete(stored.toString());
                    } else if (failure instanceof RecordTooLargeException
                            || failure instanceof InvalidRecordException) {
                        result.completeExceptionally(new PermanentFailure("Kafka refused the record", failure));
                    } else {
                        // The producer has done its own retrying.
                        result.completeExceptionally(Rebuff.retry(failure.toString()));
                    }
                });
            } catch (RuntimeException e) {
                // A producer that has met a fatal error, such as a refused login, throws from then on.
                discard(open, e);
                result.completeExceptionally(e);
            }
        }
        return results;
    }

    private ProducerRecord<@Nullable String, String> record(Delivery delivery) {
        ProducerRecord<@Nullable String, String> record =
                new ProducerRecord<>(topic, delivery.key(), delivery.payload());
        record.headers().add("content-type", "application/json".getBytes(UTF_8));
        target.cloudEvent(delivery).forEach((name, value) -> record.headers().add("ce_" + name, value.getBytes(UTF_8)));
        delivery.headers()
                .forEach((name, value) -> record.headers().add("outbox-header-" + name, value.getBytes(UTF_8)));
        delivery.traceContext().forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
        return record;
    }

    /** Made on first use: making one resolves the brokers' names, which may not exist yet at deployment. */
    private synchronized Producer<@Nullable String, String> producer() {
        if (closed) {
            throw new IllegalStateException("The application has stopped");
        }
        if (producer == null) {
            producer = new KafkaProducer<>(config);
        }
        return producer;
    }

    @SuppressWarnings("ReferenceEquality")
    private synchronized void discard(Producer<@Nullable String, String> broken, RuntimeException failure) {
        if (producer == broken && !(failure instanceof org.apache.kafka.common.errors.InterruptException)) {
            producer = null;
            broken.close(Duration.ZERO);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (producer != null) {
            producer.close(Duration.ofSeconds(1));
        }
    }
}
