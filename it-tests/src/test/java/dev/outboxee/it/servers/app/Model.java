package dev.outboxee.it.servers.app;

import dev.outboxee.Outbox;

/** What every module of the application shares. In the EAR it is in {@code lib}. */
public final class Model {
    private Model() {}

    @Outbox("item.changed")
    public record Changed(
            @Outbox.Key String item, @Outbox.Sensitive String note) {}

    /** Nothing takes it, so its delivery row stays as its transaction wrote it. */
    @Outbox("other")
    public record Unheard(@Outbox.Key String item) {}
}
