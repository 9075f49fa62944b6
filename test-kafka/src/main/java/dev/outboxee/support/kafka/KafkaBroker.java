package dev.outboxee.support.kafka;

import dev.outboxee.support.Liberty;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** One KRaft broker that is its own controller. */
public final class KafkaBroker implements AutoCloseable {
    private static final int PARTITIONS = 3;

    private final Path folder = Jvm.folder("kafka");
    private final String address = "127.0.0.1:" + Liberty.freePort();
    private final Path settings = folder.resolve("server.properties");
    private final Path log = folder.resolve("log");
    private Process process;

    /** Starts the broker, and returns when it has those topics. */
    public KafkaBroker(String... topics) throws IOException, InterruptedException, ExecutionException {
        String controller = "127.0.0.1:" + Liberty.freePort();
        Files.write(
                settings,
                List.of(
                        "process.roles=broker,controller",
                        "node.id=1",
                        "controller.quorum.voters=1@" + controller,
                        "listeners=PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                        "advertised.listeners=PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                        "controller.listener.names=CONTROLLER",
                        "log.dirs=" + folder.resolve("data"),
                        "log.cleaner.dedupe.buffer.size=2097152"));
        if (Jvm.start(
                                log,
                                "kafka.tools.StorageTool",
                                "format",
                                "--cluster-id=" + Uuid.randomUuid(),
                                "-c",
                                settings.toString())
                        .waitFor()
                != 0) {
            throw new IOException("Kafka could not format its storage:\n" + Files.readString(log));
        }
        process = launch();
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
            admin.createTopics(Arrays.stream(topics)
                            .map(topic -> new NewTopic(topic, PARTITIONS, (short) 1))
                            .toList())
                    .all()
                    .get();
        } catch (ExecutionException e) {
            kill();
            throw e;
        }
    }

    public String address() {
        return address;
    }

    /** Starts it again after {@link #kill}, without waiting. */
    public void restart() throws IOException {
        process = launch();
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** All that the topic holds now, as a plain consumer reads it. */
    public List<ConsumerRecord<String, byte[]>> read(String topic) {
        return read(topic, new HashMap<>());
    }

    /** What it holds from those offsets on, which are then moved to its end. */
    public List<ConsumerRecord<String, byte[]>> read(String topic, Map<TopicPartition, Long> offsets) {
        List<TopicPartition> partitions = IntStream.range(0, PARTITIONS)
                .mapToObj(i -> new TopicPartition(topic, i))
                .toList();
        try (KafkaConsumer<String, byte[]> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", address, "fetch.max.wait.ms", 20),
                new StringDeserializer(),
                new ByteArrayDeserializer())) {
            consumer.assign(partitions);
            partitions.forEach(partition -> consumer.seek(partition, offsets.getOrDefault(partition, 0L)));
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            partitions.forEach(partition -> offsets.put(partition, consumer.position(partition)));
            return records;
        }
    }

    private Process launch() throws IOException {
        return Jvm.start(log, "kafka.Kafka", settings.toString());
    }

    @Override
    public void close() {
        kill();
    }
}
