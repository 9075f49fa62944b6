package dev.outboxee.it.delivery;

import dev.outboxee.Delivery;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/** What the handlers saw. */
@ApplicationScoped
public class Received {

    record Call(String destination, Object event, Delivery delivery, Instant at) {}

    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final Semaphore gate = new Semaphore(0);

    void add(String destination, Object event, Delivery delivery) {
        calls.add(new Call(destination, event, delivery, Instant.now()));
    }

    List<Call> calls(String destination, String key) {
        return calls.stream()
                .filter(call -> call.destination().equals(destination)
                        && Objects.equals(key, call.delivery().key()))
                .toList();
    }

    List<Call> await(String destination, String key, int count) {
        return org.awaitility.Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> calls(destination, key), found -> found.size() >= count);
    }

    Semaphore gate() {
        return gate;
    }
}
