package dev.outboxee.admin;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event and all that happened to it.
 *
 * @param payload indented JSON
 * @param editOf the event that this one is an edit of
 * @param audit the actions on this event alone, newest first
 */
public record EventInfo(
        UUID id,
        String topic,
        @Nullable String key,
        @Nullable String tenant,
        int schemaVersion,
        Instant createdAt,
        Map<String, String> headers,
        String payload,
        @Nullable String traceparent,
        @Nullable UUID editOf,
        @Nullable Instant erasedAt,
        List<Timeline> timelines,
        List<AuditEntry> audit) {}
