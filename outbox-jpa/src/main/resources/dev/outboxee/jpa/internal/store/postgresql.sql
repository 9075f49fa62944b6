-- A statement that other databases run once for each row takes whole columns here, through unnest.

-- name: begin
-- The timeout bounds how long a frozen node can hold a destination's lock. The planner settings keep to the indexes
-- whatever the statistics say: a queue goes from empty to large faster than they are refreshed.
SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT
  set_config('idle_in_transaction_session_timeout', :seconds || 's', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
  set_config('enable_sort', 'off', true), set_config('enable_hashjoin', 'off', true),
  set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true),
  set_config('plan_cache_mode', 'force_generic_plan', true);

-- name: lock-schema
SELECT pg_advisory_xact_lock(hashtext('outbox_schema'));

-- name: append
INSERT INTO outbox_delivery
  (destination, event_id, topic, schema_version, lane, payload_bytes, deduplication, next_attempt_at)
SELECT COALESCE(r.destination, 'unrouted:' || e.type), e.id, e.type, e.schema_version,
       CASE WHEN f.due IS NULL THEN e.lane END, e.payload_bytes, f.deduplication, f.due
FROM unnest(:events, :deduplications, :dues) WITH ORDINALITY f (id, deduplication, due, n)
JOIN outbox_event e ON e.id = f.id
LEFT JOIN outbox_route r ON r.topic = e.type
ORDER BY f.n
RETURNING event_id;

-- name: lock
SELECT clock_timestamp() FROM outbox_destination WHERE name = ANY(:destinations) FOR UPDATE SKIP LOCKED;

-- name: scan
SELECT position, event_id, lane, topic, schema_version, payload_bytes, attempts, expiries, deduplication
FROM outbox_delivery
WHERE destination = :destination AND status = 'pending' AND (lane, position) > (:lane, :position) AND lane < :end
ORDER BY lane, position
LIMIT :limit;

-- name: record
UPDATE outbox_delivery d
SET status = o.status, attempts = o.attempts, next_attempt_at = o.due, lease_token = NULL, lease_until = NULL,
    last_error = COALESCE(o.error, d.last_error), receipt = o.receipt,
    last_attempt_at = CASE WHEN o.status = 'pending' THEN d.last_attempt_at ELSE :now END,
    expiries = CASE WHEN o.status = 'pending' THEN d.expiries ELSE 0 END
FROM unnest(:position, :token, :status, :attempts, :due, :error, :receipt)
  o (position, token, status, attempts, due, error, receipt)
WHERE d.position = o.position AND d.destination = :destination AND d.lease_token = o.token;

-- name: delete-delivery
DELETE FROM outbox_delivery d USING unnest(:position) o (position)
WHERE d.position = o.position AND d.destination = :destination;

-- name: spend
INSERT INTO outbox_rate (tenant, destination, spent_until)
SELECT tenant, :destination, spent_until FROM unnest(:tenant, :until) o (tenant, spent_until)
ON CONFLICT (tenant, destination) DO UPDATE SET spent_until = excluded.spent_until;

-- name: remember
INSERT INTO outbox_deduplication (deduplication, destination, event_id, created_at)
SELECT deduplication, :destination, event_id, created_at
FROM unnest(:deduplication, :event, :created) o (deduplication, event_id, created_at)
ON CONFLICT (deduplication, destination) DO UPDATE SET event_id = excluded.event_id, created_at = excluded.created_at;
