-- A statement that other databases run once for each row takes whole columns here, through unnest.
-- Those find each row in a subquery that OFFSET 0 keeps apart, and change it by its address. Given a plain join, a
-- planner that believes the table to be nearly empty reads all of it, and compares each row with the whole list.

-- name: begin
-- The timeout bounds how long a frozen node can hold a destination's lock. The planner settings keep to the indexes
-- whatever the statistics say: a queue goes from empty to large faster than they are refreshed.
SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT
  set_config('idle_in_transaction_session_timeout', :seconds || 's', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
  set_config('enable_sort', 'off', true), set_config('enable_hashjoin', 'off', true),
  set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true),
  set_config('plan_cache_mode', 'force_generic_plan', true);

-- name: begin-inquiry
-- An operator's filter may match one row or a million, so each is planned for its own values.
SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT
  set_config('jit', 'off', true), set_config('plan_cache_mode', 'force_custom_plan', true);

-- name: lock-schema
SELECT pg_advisory_xact_lock(hashtext('outbox_schema'));

-- name: append
-- The inner subquery hides the list's length, so that the plan is kept and not made again for each commit. Subscripts
-- cost a commit with one event less than an unnest of every list.
-- An event's topics are its current name and then its former ones, and a destination gets it under the first that it takes.
WITH routed AS (
  SELECT f.n, f.deduplication, f.due, f.shadow, f.id, e.type, e.schema_version, e.lane, e.payload_bytes, r.destination, r.cdc, r.name
  FROM (
    SELECT n, id, (:tenants)[n] tenant, (:deduplications)[n] deduplication, (:dues)[n] due, (:topics)[n] topics, (:shadows)[n] shadow
    FROM unnest((SELECT :events)) WITH ORDINALITY u (id, n)
  ) f
  CROSS JOIN outbox_find(f.id) e
  LEFT JOIN LATERAL (
    SELECT DISTINCT ON (destination) destination, cdc, t.name
    FROM outbox_route, unnest(string_to_array(f.topics, ' ')) WITH ORDINALITY t (name, rank)
    WHERE first_lane IN ('00000000-0000-0000-0000-000000000000', f.tenant) AND shadow = f.shadow
      AND t.name BETWEEN first_topic AND last_topic
    ORDER BY destination, t.rank
  ) r ON true
), inserted AS (
  INSERT INTO outbox_delivery
    (destination, event_id, topic, schema_version, lane, payload_bytes, deduplication, next_attempt_at)
  SELECT COALESCE(destination, 'unrouted:' || type), id, COALESCE(name, type), schema_version,
         CASE WHEN due IS NULL OR destination IS NULL THEN lane END, payload_bytes, deduplication, due
  FROM routed WHERE cdc IS NOT TRUE AND (destination IS NOT NULL OR NOT shadow)
  ORDER BY n
)
SELECT id, destination, cdc FROM routed;

-- name: lock
SELECT clock_timestamp(), paused_until, revision, throttle, docket FROM outbox_destination
WHERE name = ANY(:destinations) FOR UPDATE SKIP LOCKED;

-- name: scan
SELECT position, event_id, lane, topic, schema_version, payload_bytes, attempts, expiries, deduplication, ready_at
FROM outbox_delivery
WHERE destination = :destination AND status = 'pending' AND (lane, position) > (:lane, :position) AND lane < :end
ORDER BY lane, position
LIMIT :limit;

-- name: load
SELECT * FROM outbox_load(:events);

-- name: record
UPDATE outbox_delivery d
SET status = o.status, attempts = o.attempts, next_attempt_at = o.due, lease_token = NULL, lease_until = NULL,
    last_error = COALESCE(o.error, d.last_error), error_group = COALESCE(o.error_group, d.error_group), receipt = o.receipt,
    last_attempt_at = CASE WHEN o.status = 'pending' THEN d.last_attempt_at ELSE :now END,
    expiries = CASE WHEN o.status = 'pending' THEN d.expiries ELSE 0 END
FROM unnest(:position, :token, :status, :attempts, :due, :error, :group, :receipt)
  o (position, token, status, attempts, due, error, error_group, receipt),
  LATERAL (SELECT ctid FROM outbox_delivery WHERE position = o.position AND destination = :destination OFFSET 0) r
WHERE d.ctid = r.ctid AND COALESCE(d.lease_token, 0) = o.token;

-- name: delete-delivery
DELETE FROM outbox_delivery d USING unnest(:position) o (position),
  LATERAL (SELECT ctid FROM outbox_delivery WHERE position = o.position AND destination = :destination OFFSET 0) r
WHERE d.ctid = r.ctid;

-- name: spend
INSERT INTO outbox_rate (tenant, destination, spent_until)
SELECT tenant, :destination, spent_until FROM unnest(:tenant, :until) o (tenant, spent_until)
ON CONFLICT (tenant, destination) DO UPDATE SET spent_until = excluded.spent_until;

-- name: remember
INSERT INTO outbox_deduplication (deduplication, destination, event_id, created_at, expires_at)
SELECT deduplication, :destination, event_id, created_at, expires_at
FROM unnest(:deduplication, :event, :created, :expires) o (deduplication, event_id, created_at, expires_at)
ON CONFLICT (deduplication, destination)
DO UPDATE SET event_id = excluded.event_id, created_at = excluded.created_at, expires_at = excluded.expires_at;

-- name: mark
-- Debezium's router ignores updates, so the row is inserted again.
WITH e AS (DELETE FROM outbox_event WHERE id = :event RETURNING *)
INSERT INTO outbox_event
  (id, aggregatetype, aggregateid, type, payload, tenant, schema_version, headers, lane, payload_bytes, created_at,
   masks, traceparent, tracestate, cdc)
SELECT id, aggregatetype, aggregateid, type, payload, tenant, schema_version, headers, lane, payload_bytes, created_at,
       masks, traceparent, tracestate, :destination
FROM e;

-- name: inbox-note
INSERT INTO outbox_inbox (id, consumer, received_at) VALUES (:id, :consumer, :now) ON CONFLICT DO NOTHING;
