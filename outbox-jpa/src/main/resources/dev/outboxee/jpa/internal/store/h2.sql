-- name: spend
MERGE INTO outbox_rate (tenant, destination, spent_until) VALUES (:tenant, :destination, :until);

-- name: remember
MERGE INTO outbox_deduplication (deduplication, destination, event_id, created_at, expires_at)
VALUES (:deduplication, :destination, :event, :created, :expires);

-- name: inbox-note
INSERT INTO outbox_inbox (id, consumer, received_at) VALUES (:id, :consumer, :now);
