package dev.outboxee.it.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.support.SharedDatabase;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Checks what a Kafka topic holds against what {@link Feed} fired. */
final class Records {
    private static final Pattern NUMBER = Pattern.compile("\"number\":(\\d+)");

    private Records() {}

    static int number(ConsumerRecord<String, byte[]> record) {
        return Integer.parseInt(NUMBER.matcher(new String(record.value(), UTF_8))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /** Each key's events first arrived in the order of their numbers, with no gap. */
    static void assertAllInOrder(List<ConsumerRecord<String, byte[]>> records, int events) {
        assertThat(records.stream().map(Records::number).distinct()).hasSize(events);
        for (int i = 0; i < Feed.KEYS; i++) {
            String key = "ké" + i;
            assertThat(records.stream()
                            .filter(record -> record.key().equals(key))
                            .map(Records::number)
                            .distinct())
                    .containsExactlyElementsOf(IntStream.iterate(i, n -> n < events, n -> n + Feed.KEYS)
                            .boxed()
                            .toList());
        }
    }

    /** The record is in the trace that its event was fired in. */
    static void assertTraced(ConsumerRecord<String, byte[]> record, SharedDatabase database) {
        UUID id =
                UUID.fromString(new String(record.headers().lastHeader("ce_id").value(), UTF_8));
        assertThat(record.headers().lastHeader("traceparent").value())
                .asString(UTF_8)
                .startsWith(database.column("SELECT traceparent FROM outbox_event WHERE id = ?", id)
                        .get(0)
                        .substring(0, 36));
    }
}
