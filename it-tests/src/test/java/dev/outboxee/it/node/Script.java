package dev.outboxee.it.node;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CountDownLatch;

/** An application for tests that stop, kill and freeze whole servers. Its handler does what each event says. */
@ApplicationScoped
public class Script {

    @Outbox("step")
    public record Step(String action) {}

    @OutboxHandler("script")
    String handle(Step step) throws InterruptedException {
        System.out.println("Handling " + step.action());
        switch (step.action()) {
            case "halt" -> {
                Thread.sleep(100);
                Runtime.getRuntime().halt(1);
            }
            case "hang" -> new CountDownLatch(Boolean.getBoolean("hang") ? 1 : 0).await();
            case "slow" -> Thread.sleep(5000);
            case "brief" -> Thread.sleep(1000);
            case "fail" -> throw new IllegalStateException("a secret from the payload");
            default -> {}
        }
        return String.valueOf(ProcessHandle.current().pid());
    }
}
