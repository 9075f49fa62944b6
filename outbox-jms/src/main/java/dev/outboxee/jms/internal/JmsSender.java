package dev.outboxee.jms.internal;

import dev.outboxee.Delivery;
import dev.outboxee.PermanentFailure;
import dev.outboxee.RetryLater;
import dev.outboxee.transport.BatchSender;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends batches, and keeps one message that the broker refuses from failing its neighbours. */
record JmsSender(Broker broker) implements BatchSender {
    /** After this many single messages have failed in a row, the broker is at fault. */
    private static final int MOST_FAILURES = 3;

    /** Sends all of the deliveries or none, and gives their message ids. */
    interface Broker {
        List<String> send(List<Delivery> deliveries) throws JMSException;
    }

    @Override
    public int batchSize() {
        return 200;
    }

    @Override
    public List<CompletableFuture<@Nullable String>> sendAll(List<Delivery> deliveries) {
        try {
            return broker.send(deliveries).stream()
                    .map(CompletableFuture::<@Nullable String>completedFuture)
                    .toList();
        } catch (JMSException | RuntimeException e) {
            boolean malformed = e instanceof MessageFormatException || e instanceof MessageFormatRuntimeException;
            return deliveries.size() > 1
                    ? oneByOne(deliveries)
                    : List.of(CompletableFuture.failedFuture(
                            malformed ? new PermanentFailure("The broker refused the message", e) : e));
        }
    }

    private List<CompletableFuture<@Nullable String>> oneByOne(List<Delivery> deliveries) {
        List<CompletableFuture<@Nullable String>> results = new ArrayList<>();
        int failures = 0;
        for (Delivery delivery : deliveries) {
            CompletableFuture<@Nullable String> result = failures < MOST_FAILURES
                    ? sendAll(List.of(delivery)).get(0)
                    : CompletableFuture.failedFuture(new RetryLater(Duration.ofSeconds(1)));
            failures = result.isCompletedExceptionally() ? failures + 1 : 0;
            results.add(result);
        }
        return results;
    }
}
