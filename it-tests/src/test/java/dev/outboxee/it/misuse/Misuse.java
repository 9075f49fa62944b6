package dev.outboxee.it.misuse;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** Applications that must not start. */
public final class Misuse {

    private Misuse() {}

    @Outbox("misuse")
    public record Good(String text) {}

    @Outbox("not a topic")
    public record BadTopic(String text) {}

    @Outbox("misuse.final")
    public static class Unreadable {
        public final String text;

        public Unreadable(String text) {
            this.text = text;
        }
    }

    @ApplicationScoped
    public static class Twins {
        @OutboxHandler("twin")
        void first(Good event) {}

        @OutboxHandler("twin")
        void second(Good event) {}
    }

    @ApplicationScoped
    public static class Signatures {
        @OutboxHandler("a")
        void notAnEvent(String text) {}

        @OutboxHandler("b")
        Future<Good> future(Good event) {
            return CompletableFuture.completedFuture(event);
        }

        @OutboxHandler("c")
        static void shared(Good event) {}

        @OutboxHandler("d")
        void badTopic(BadTopic event) {}

        @OutboxHandler("e")
        void unreadable(Unreadable event) {}
    }
}
