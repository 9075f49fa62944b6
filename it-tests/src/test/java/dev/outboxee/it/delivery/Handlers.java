package dev.outboxee.it.delivery;

import dev.outboxee.Delivery;
import dev.outboxee.OutboxHandler;
import dev.outboxee.it.delivery.Events.Booked;
import dev.outboxee.it.delivery.Events.Cancelled;
import dev.outboxee.it.delivery.Events.Hidden;
import dev.outboxee.it.delivery.Events.Placed;
import dev.outboxee.it.delivery.Events.Reminder;
import dev.outboxee.it.delivery.Events.Scripted;
import dev.outboxee.support.Queries;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;

/** Handlers on each kind of bean. */
public final class Handlers {

    private Handlers() {}

    @ApplicationScoped
    public static class Mail {
        @Inject
        Received received;

        @OutboxHandler("mail")
        String placed(Placed event, Delivery delivery) {
            received.add("mail", event, delivery);
            return "sent " + event.id();
        }

        @OutboxHandler("mail")
        void cancelled(Delivery delivery, Cancelled event) {
            received.add("mail", event, delivery);
        }

        @OutboxHandler("mail")
        void reminder(Reminder event, Delivery delivery) {
            received.add("mail", event, delivery);
        }

        @OutboxHandler("mail")
        void hidden(Hidden event, Delivery delivery) {
            received.add("mail", event, delivery);
        }
    }

    @RequestScoped
    public static class Script {
        @Inject
        Received received;

        @Resource
        TransactionSynchronizationRegistry transactions;

        @OutboxHandler("script")
        String follow(Scripted event, Delivery delivery) throws Exception {
            received.add("script", event, delivery);
            int call = received.calls("script", event.id()).size();
            switch (event.script()) {
                case "fail" -> throw new IOException("NUL \0, half a pair \uD800, and " + "x".repeat(1 << 20));
                case "fail once" -> {
                    if (call == 1) {
                        throw new IOException("once");
                    }
                }
                case "hang" -> new CountDownLatch(1).await();
                default -> {}
            }
            return "transaction " + transactions.getTransactionKey();
        }
    }

    /** Has no transaction of its own, but calls a bean that has. */
    @Dependent
    public static class Booking {
        @Inject
        Received received;

        @Inject
        Ledger ledger;

        @OutboxHandler("booking")
        void book(Booked event, Delivery delivery) {
            ledger.holdConnection(() -> {
                received.add("booking", event, delivery);
                received.gate().acquireUninterruptibly();
            });
        }
    }

    @ApplicationScoped
    public static class Ledger {
        @Resource(lookup = "jdbc/shop")
        DataSource shop;

        @Transactional
        public void holdConnection(Runnable work) {
            Queries.number(shop, "SELECT 1");
            work.run();
        }
    }
}
