package dev.outboxee.jpa.internal.capture;

import dev.outboxee.OutboxAdmin;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.UUID;

/** The injectable {@link OutboxAdmin}, which steps out of the caller's transaction. */
@ApplicationScoped
@Transactional(Transactional.TxType.NOT_SUPPORTED)
public class Admin implements OutboxAdmin {

    @Inject
    Storage storage;

    @Override
    public boolean replay(UUID eventId, String destination) {
        return storage.parts().store().admin().replay(eventId, destination);
    }

    @Override
    public boolean discard(UUID eventId, String destination, String reason) {
        return storage.parts().store().admin().discard(eventId, destination, reason);
    }
}
