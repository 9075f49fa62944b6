package dev.outboxee.jpa.internal.store;

import static java.util.Objects.requireNonNull;

import dev.outboxee.OutboxAdmin;
import dev.outboxee.admin.AuditEntry;
import dev.outboxee.admin.Backfill;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.DestinationInfo;
import dev.outboxee.admin.ErrorGroup;
import dev.outboxee.admin.EventInfo;
import dev.outboxee.admin.Filter;
import dev.outboxee.admin.Overview;
import dev.outboxee.admin.Page;
import dev.outboxee.admin.Parity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Hands each of an operator's calls to the part of the store that does it. */
record StoreAdmin(Operator operator, Board board, ModeOverrides overrides, Backfills runs, long maxPayload)
        implements OutboxAdmin {
    @Override
    public OutboxAdmin as(String actor) {
        return new StoreAdmin(operator.renamed(actor), board, overrides, runs, maxPayload);
    }

    @Override
    public Page<DeliveryInfo> search(Filter filter, @Nullable String after, int limit) {
        return operator.database().inquiry(session -> Search.page(session, filter, after, limit));
    }

    @Override
    public long count(Filter filter) {
        return operator.database().inquiry(session -> Search.count(session, filter));
    }

    @Override
    public Optional<EventInfo> event(UUID eventId) {
        return operator.database().inquiry(session -> Timelines.of(session, eventId));
    }

    @Override
    public List<ErrorGroup> deadLetters() {
        return operator.database().inquiry(ErrorGroups::list);
    }

    @Override
    public Overview overview() {
        return board.overview();
    }

    @Override
    public Page<DestinationInfo> endpoints(String text, @Nullable String after, int limit) {
        return board.endpoints(text, after, limit);
    }

    @Override
    public Page<AuditEntry> audit(@Nullable String after, int limit) {
        return operator.database().inquiry(session -> Audit.page(session, after, limit));
    }

    @Override
    public boolean replay(UUID eventId, String destination, String reason) {
        return new Repairs(operator, maxPayload).apply(Remedy.REPLAY, eventId, destination, reason);
    }

    @Override
    public Optional<UUID> editAndReplay(UUID eventId, String destination, String payload, String reason) {
        return new Repairs(operator, maxPayload).edit(eventId, destination, payload, reason);
    }

    @Override
    public boolean discard(UUID eventId, String destination, String reason) {
        return new Repairs(operator, maxPayload).apply(Remedy.DISCARD, eventId, destination, reason);
    }

    @Override
    public long replayAll(Filter filter, long expected, String reason) {
        return new Bulk(operator, Remedy.REPLAY).run(filter, expected, reason);
    }

    @Override
    public long discardAll(Filter filter, long expected, String reason) {
        return new Bulk(operator, Remedy.DISCARD).run(filter, expected, reason);
    }

    @Override
    public void pause(String destination, String reason) {
        new Controls(operator).pause(destination, true, reason);
    }

    @Override
    public void resume(String destination, String reason) {
        new Controls(operator).pause(destination, false, reason);
    }

    @Override
    public void throttle(String destination, String rate, String reason) {
        new Controls(operator).throttle(destination, rate, reason);
    }

    @Override
    public void unsubscribe(String destination, String topic, String reason) {
        new Controls(operator).unsubscribe(destination, topic, reason);
    }

    @Override
    public void retire(String destination, String reason) {
        new Controls(operator).retire(destination, reason);
    }

    @Override
    public long eraseKey(@Nullable String tenant, String key, String reason) {
        return new Erasure(operator).erase(tenant, requireNonNull(key, "key"), reason);
    }

    @Override
    public long eraseTenant(String tenant, String reason) {
        return new Erasure(operator).erase(requireNonNull(tenant, "tenant"), null, reason);
    }

    @Override
    public void setMode(String topic, String mode, String reason) {
        overrides.set(operator, topic, mode, reason);
    }

    @Override
    public Map<String, String> modes() {
        return operator.database().direct(overrides::load);
    }

    @Override
    public Parity parity(String topic, Instant since) {
        return new ParityReport().run(operator.database(), topic, since);
    }

    @Override
    public Backfill.Progress backfill(Backfill backfill, String reason) {
        return runs.start(operator, backfill, reason);
    }

    @Override
    public List<Backfill.Progress> backfills() {
        return runs.list();
    }

    @Override
    public void cancelBackfill(String name, String reason) {
        runs.cancel(operator, name, reason);
    }
}
