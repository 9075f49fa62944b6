package dev.outboxee.jpa.internal.capture;

import dev.outboxee.Inbox;
import dev.outboxee.OutboxException;
import dev.outboxee.spi.Text;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;

/** The injectable {@link Inbox}. Its note goes through the application's data source, in the work's transaction. */
@ApplicationScoped
@Transactional(rollbackOn = Throwable.class)
public class JtaInbox implements Inbox {
    @Inject
    Storage storage;

    @Override
    public <E extends Exception> boolean once(String consumer, UUID eventId, Work<E> work) throws E {
        return once(consumer, eventId.toString(), work);
    }

    @Override
    public <E extends Exception> boolean once(String consumer, String eventId, Work<E> work) throws E {
        Text.name("The inbox's consumer", consumer, Text.MAX_DESTINATION);
        if (eventId == null || eventId.isBlank()) {
            throw new OutboxException("The inbox was given no event id for " + consumer
                    + ", so it cannot tell a repeat; refuse such a message");
        }
        if (storage.entities() == null) {
            storage.open();
        }
        Storage.Parts parts = storage.parts();
        try (Connection connection = parts.source().getConnection()) {
            if (!parts.store().noteInInbox(connection, consumer, eventId)) {
                return false;
            }
        } catch (SQLException e) {
            throw new OutboxException(
                    "The inbox could not write through " + parts.dataSourceName() + ", so the work of " + consumer
                            + " did not run",
                    e);
        }
        work.run();
        return true;
    }
}
