package dev.outboxee.bench;

import dev.outboxee.bench.app.Load;
import dev.outboxee.support.Race;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A transport's own library with no outbox, at that transport's default concurrency. */
record BareClient(String name, int threads, int batchSize, Send send, Closeable client) implements Closeable {
    /** Returns when all are acknowledged. */
    interface Send {
        void all(List<String> payloads) throws Exception;
    }

    static BareClient http(String name, String url, Map<String, String> headers) {
        CloseableHttpClient client = HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                .setMaxConnPerRoute(16)
                .build());
        return new BareClient(
                name,
                16,
                1,
                payloads -> {
                    HttpPost request = new HttpPost(url);
                    request.setEntity(new StringEntity(payloads.get(0), ContentType.APPLICATION_JSON));
                    headers.forEach(request::addHeader);
                    client.execute(request, ClassicHttpResponse::getCode);
                },
                client);
    }

    static BareClient kafka(String address, String topic) {
        Producer<String, String> producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        address,
                        "acks",
                        "all",
                        "enable.idempotence",
                        true,
                        "linger.ms",
                        0,
                        "batch.size",
                        131072),
                new StringSerializer(),
                new StringSerializer());
        return new BareClient(
                "A bare producer",
                4,
                500,
                payloads -> {
                    for (Future<?> sent : payloads.stream()
                            .map(payload -> producer.send(new ProducerRecord<>(topic, payload)))
                            .toList()) {
                        sent.get();
                    }
                },
                producer);
    }

    double perSecond(Load load) throws Exception {
        Queue<List<String>> batches = new ConcurrentLinkedQueue<>();
        load.inTransactionsOf(batchSize)
                .produce(
                        0,
                        0,
                        batch -> batches.add(
                                batch.stream().map(Node.JSON::toJson).toList()));
        long start = System.nanoTime();
        Race.run(threads, thread -> {
            for (List<String> batch = batches.poll(); batch != null; batch = batches.poll()) {
                send.all(batch);
            }
        });
        return load.events() / Series.secondsSince(start);
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
