package dev.outboxee.spi;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Reads and checks an event class's {@link Outbox} annotation, for those who fire it and those who handle it alike. */
public final class Topics {

    private Topics() {}

    public static Outbox of(Class<?> type) {
        Outbox outbox = type.getAnnotation(Outbox.class);
        if (outbox == null || type.isInterface()) {
            throw new OutboxException(type.getName()
                    + " is not an outbox event; put @Outbox on the record or class itself, and not on an interface");
        }
        Text.name("The topic of " + type.getName(), outbox.value(), Text.MAX_TOPIC);
        for (String former : outbox.formerly()) {
            Text.name("A former topic of " + type.getName(), former, Text.MAX_TOPIC);
        }
        if (outbox.version() < 1) {
            throw new OutboxException(
                    "The version of " + type.getName() + " is " + outbox.version() + "; count versions from 1");
        }
        return outbox;
    }

    /** The topic, and then its former names. */
    public static List<String> names(Outbox outbox) {
        return Stream.concat(Stream.of(outbox.value()), Arrays.stream(outbox.formerly()))
                .distinct()
                .toList();
    }
}
