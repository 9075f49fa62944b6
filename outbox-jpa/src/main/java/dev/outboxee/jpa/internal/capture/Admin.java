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
        return admin().replay(eventId, destination);
    }

    @Override
    public boolean discard(UUID eventId, String destination, String reason) {
        return admin().discard(eventId, destination, reason);
    }

    @Override
    public void pause(String destination) {
        admin().pause(destination);
    }

    @Override
    public void resume(String destination) {
        admin().resume(destination);
    }

    @Override
    public void unsubscribe(String destination, String topic, String reason) {
        admin().unsubscribe(destination, topic, reason);
    }

    @Override
    public void retire(String destination, String reason) {
        admin().retire(destination, reason);
    }

    private OutboxAdmin admin() {
        return storage.parts().store().admin();
    }
}
