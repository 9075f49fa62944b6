-- The statements of capture and dispatch that all databases share. A database's own file replaces those with the same name.
-- A comment that opens with an exclamation mark is an index hint, which only MariaDB and MySQL read.
-- ORDER BY lists an index from its first column, so that no planner finds another index or a sort cheaper.

-- name: now
SELECT CURRENT_TIMESTAMP;

-- name: schema-version
SELECT MAX(version) FROM outbox_schema;

-- name: schema-columns
SELECT id, aggregatetype, aggregateid, type, payload, tenant, schema_version, headers, lane, payload_bytes, cdc, shadow, masks,
       traceparent, tracestate, edit_of, erased_at, created_at FROM outbox_event WHERE 1 = 0;
SELECT position, event_id, lane, schema_version, payload_bytes, attempts, expiries, destination, status, topic,
       deduplication, lease_token, lease_until, last_attempt_at, next_attempt_at, ready_at, discarded_at, error_group,
       last_error, receipt FROM outbox_delivery WHERE 1 = 0;
SELECT name, paused_until, successor, throttle, revision, tenant, settings, docket FROM outbox_destination WHERE 1 = 0;
SELECT destination, topic, first_topic, last_topic, first_lane, last_lane, cdc, shadow FROM outbox_route WHERE 1 = 0;
SELECT topic, mode FROM outbox_mode WHERE 1 = 0;
SELECT id, topic, called, fired, summary FROM outbox_parity WHERE 1 = 0;
SELECT name, destination, since_at, until_at, rate, resend, started_at, after_position, last_position, after_id, added, next_at
FROM outbox_backfill WHERE 1 = 0;
SELECT name, after_row, finished FROM outbox_seed WHERE 1 = 0;
SELECT tenant, destination, spent_until FROM outbox_rate WHERE 1 = 0;
SELECT deduplication, destination, event_id, created_at, expires_at FROM outbox_deduplication WHERE 1 = 0;
SELECT id, consumer, received_at FROM outbox_inbox WHERE 1 = 0;
SELECT event_id, destination, lease_token, attempt, failed_at, error FROM outbox_failure WHERE 1 = 0;
SELECT event_id, destination, topic, event_key, tenant, lane, schema_version, headers, payload, created_at, status,
       attempts, finished_at, last_error, receipt, position FROM outbox_archive WHERE 1 = 0;
SELECT id, acted_at, actor, action, destination, event_id, detail, reason, affected, finished FROM outbox_audit WHERE 1 = 0;
SELECT id, seen_at, services FROM outbox_node WHERE 1 = 0;
SELECT taken_at, report, destination, backlog, delivered, failed FROM outbox_sample WHERE 1 = 0;

-- name: destinations
SELECT name FROM outbox_destination WHERE name = ANY(:destinations);

-- name: add-destination
INSERT INTO outbox_destination (name) VALUES (:destination);

-- name: topics
SELECT topic, cdc, shadow FROM outbox_route WHERE destination = :destination;

-- name: add-route
INSERT INTO outbox_route (destination, topic, first_topic, last_topic, first_lane, last_lane, cdc, shadow)
VALUES (:destination, :topic, :first, :last, :from, :to, :cdc, :shadow);

-- name: routes
SELECT e.id, r.destination, e.schema_version, e.lane, e.payload_bytes, r.topic
FROM outbox_event e LEFT JOIN outbox_route r
  ON r.first_lane = ANY(:tenants) AND e.lane BETWEEN r.first_lane AND r.last_lane
  AND r.shadow = e.shadow AND (:renamed OR e.type BETWEEN r.first_topic AND r.last_topic)
WHERE e.id = ANY(:events);

-- name: add-delivery
INSERT INTO outbox_delivery
  (destination, event_id, topic, schema_version, lane, payload_bytes, deduplication, next_attempt_at)
VALUES (:destination, :event, :topic, :version, :lane, :bytes, :deduplication, :due);

-- name: await-lock
SELECT docket FROM outbox_destination WHERE name = :destination FOR UPDATE;

-- name: set-docket
UPDATE outbox_destination SET docket = :docket WHERE name = :destination;

-- name: scan
SELECT position, event_id, lane, topic, schema_version, payload_bytes, attempts, expiries, deduplication, ready_at
FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = 'pending'
  AND lane >= :lane AND (lane > :lane OR position > :position) AND lane < :end
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: any-unrouted
SELECT destination FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination > 'unrouted:' AND destination < 'unrouted:~' AND status = 'pending'
ORDER BY destination, status, lane, position
LIMIT 1;

-- name: barriers
SELECT l.lane,
  (SELECT position FROM outbox_delivery
   WHERE destination = :destination AND status = 'delivering' AND lane >= l.lane AND lane <= l.lane
   ORDER BY destination, status, lane, position LIMIT 1),
  (SELECT position FROM outbox_delivery
   WHERE destination = :destination AND status = 'failed' AND lane >= l.lane AND lane <= l.lane
   ORDER BY destination, status, lane, position LIMIT 1),
  (SELECT position FROM outbox_delivery
   WHERE destination = :destination AND status = 'dead_letter' AND lane >= l.lane AND lane <= l.lane
   ORDER BY destination, status, lane, position LIMIT 1),
  (SELECT position FROM outbox_delivery
   WHERE destination = :destination AND status = 'blocked' AND lane >= l.lane AND lane <= l.lane
   ORDER BY destination, status, lane, position LIMIT 1),
  (<<any-unrouted>>)
FROM UNNEST(CAST(:lanes AS UUID ARRAY)) l (lane);

-- name: lease
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET status = 'delivering', lease_token = :token, lease_until = :until, deduplication = NULL
WHERE position = ANY(:positions) AND destination = :destination;

-- name: park
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET status = 'blocked'
WHERE position = ANY(:positions) AND destination = :destination;

-- name: any-blocked
SELECT position FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = 'blocked'
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: followers
SELECT position FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = 'blocked' AND lane >= :lane AND lane <= :lane
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: make-pending
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET status = 'pending', next_attempt_at = NULL
WHERE position = ANY(:positions) AND destination = :destination;

-- name: record
UPDATE outbox_delivery
SET status = :status, attempts = :attempts, next_attempt_at = :due, lease_token = NULL, lease_until = NULL,
    last_error = COALESCE(:error, last_error), error_group = COALESCE(:group, error_group), receipt = :receipt,
    last_attempt_at = CASE WHEN :status = 'pending' THEN last_attempt_at ELSE :now END,
    expiries = CASE WHEN :status = 'pending' THEN expiries ELSE 0 END
WHERE position = :position AND destination = :destination AND COALESCE(lease_token, 0) = :token;

-- name: deliver
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET status = 'delivered', attempts = attempts + 1, last_attempt_at = :now, expiries = 0
WHERE position = ANY(:positions) AND destination = :destination;

-- name: add-failure
INSERT INTO outbox_failure (event_id, destination, lease_token, attempt, failed_at, error)
VALUES (:event, :destination, :token, :attempt, :now, :error);

-- name: tokens
SELECT position, lease_token FROM outbox_delivery /*! FORCE INDEX (PRIMARY) */
WHERE position = ANY(:positions) AND destination = :destination;

-- name: renew
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET lease_until = :until
WHERE position = ANY(:positions) AND destination = :destination;

-- name: expired
SELECT position, lane, expiries, lease_token, event_id, attempts FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = 'delivering' AND lease_until <= :now
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: expire
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET status = :status, last_error = :error, error_group = :group, last_attempt_at = :now,
    lease_token = NULL, lease_until = NULL, expiries = expiries + 1
WHERE position = ANY(:positions) AND destination = :destination;

-- name: due
SELECT position, lane FROM outbox_delivery
WHERE destination = :destination AND next_attempt_at <= :now
ORDER BY destination, next_attempt_at, position
LIMIT :limit;

-- name: join-tail
INSERT INTO outbox_delivery (destination, event_id, topic, schema_version, lane, payload_bytes, deduplication, ready_at)
SELECT d.destination, d.event_id, d.topic, d.schema_version,
       COALESCE((SELECT e.lane FROM outbox_event e WHERE e.id = d.event_id), :unkeyed), d.payload_bytes, d.deduplication,
       d.next_attempt_at
FROM outbox_delivery d /*! FORCE INDEX (PRIMARY) */
WHERE d.position = ANY(:positions) AND d.destination = :destination
ORDER BY d.next_attempt_at, d.position;

-- name: delete-delivery
DELETE FROM outbox_delivery WHERE position = :position AND destination = :destination;

-- name: subscribers
SELECT DISTINCT destination, first_lane, last_lane FROM outbox_route
WHERE :topic BETWEEN first_topic AND last_topic AND NOT cdc AND NOT shadow;

-- name: unrouted-positions
SELECT position FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :unrouted AND status = 'pending' AND lane BETWEEN :from AND :to
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: adopt
INSERT INTO outbox_delivery
  (position, destination, event_id, topic, schema_version, lane, payload_bytes, deduplication, next_attempt_at, ready_at)
SELECT position, :subscriber, event_id, topic, schema_version, CASE WHEN next_attempt_at IS NULL THEN lane END,
       payload_bytes, deduplication, next_attempt_at, ready_at
FROM outbox_delivery /*! FORCE INDEX (PRIMARY) */
WHERE position = ANY(:positions) AND destination = :unrouted AND lane BETWEEN :from AND :to;

-- name: rates
SELECT tenant, spent_until FROM outbox_rate WHERE tenant = ANY(:tenants) AND destination = :destination;

-- name: fire-times
SELECT id, created_at FROM outbox_event WHERE id = ANY(:events);

-- name: originals
SELECT deduplication, event_id, created_at FROM outbox_deduplication
WHERE deduplication = ANY(:deduplications) AND destination = :destination;

-- name: discard
UPDATE outbox_delivery
SET status = 'discarded', receipt = :reason, discarded_at = :now, next_attempt_at = NULL, lease_token = NULL, lease_until = NULL
WHERE position = :position AND destination = :destination;

-- name: load
SELECT id, type, aggregateid, tenant, schema_version, created_at, headers, payload, traceparent, tracestate
FROM outbox_event WHERE id = ANY(:events) AND erased_at IS NULL;

-- name: lock
SELECT CURRENT_TIMESTAMP, paused_until, revision, throttle, docket FROM outbox_destination
WHERE name = ANY(:destinations) FOR UPDATE SKIP LOCKED;

-- name: poll
SELECT d.name, CURRENT_TIMESTAMP, d.paused_until,
  (SELECT lane FROM outbox_delivery WHERE destination = d.name AND status = 'pending' AND lane >= :first
   ORDER BY destination, status, lane, position LIMIT 1),
  (SELECT next_attempt_at FROM outbox_delivery
   WHERE destination = d.name AND next_attempt_at > TIMESTAMP WITH TIME ZONE '1970-01-01 00:00:00+00'
   ORDER BY destination, next_attempt_at, position LIMIT 1),
  (SELECT MIN(lease_until) FROM outbox_delivery WHERE destination = d.name AND status = 'delivering'),
  (<<any-unrouted>>)
FROM outbox_destination d WHERE d.name = ANY(:destinations) OR (:registered AND d.settings IS NOT NULL);

-- name: next-unrouted
SELECT destination FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination > :after AND destination < 'unrouted:~' AND status = 'pending'
ORDER BY destination, status, lane, position
LIMIT 1;

-- name: adopters
SELECT DISTINCT r.destination FROM outbox_route r
WHERE :topic BETWEEN r.first_topic AND r.last_topic AND NOT r.cdc AND NOT r.shadow AND r.destination BETWEEN :from AND :to
  AND (SELECT position FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
       WHERE destination = :unrouted AND status = 'pending' AND lane BETWEEN r.first_lane AND r.last_lane
       ORDER BY destination, status, lane, position LIMIT 1) IS NOT NULL;

-- name: delete-route
DELETE FROM outbox_route WHERE destination = :destination AND topic = :topic;

-- name: cdc-routes
SELECT topic, destination FROM outbox_route WHERE cdc;

-- name: set-pause
UPDATE outbox_destination SET paused_until = :until WHERE name = :destination;

-- name: abandon
UPDATE outbox_delivery
SET status = 'discarded', receipt = :reason, discarded_at = :now, next_attempt_at = NULL, lease_token = NULL, lease_until = NULL
WHERE destination = :destination AND status IN ('pending', 'delivering', 'blocked', 'failed', 'dead_letter')
  AND NOT EXISTS (SELECT 1 FROM outbox_route r WHERE r.destination = :destination
                  AND outbox_delivery.topic BETWEEN r.first_topic AND r.last_topic);

-- name: registration
SELECT name, tenant, revision, paused_until, settings FROM outbox_destination WHERE name = :destination;

-- name: registrations
SELECT name, tenant, revision, paused_until, settings FROM outbox_destination
WHERE settings IS NOT NULL AND name IN (SELECT destination FROM outbox_route WHERE first_lane = :from)
ORDER BY name;

-- name: register
UPDATE outbox_destination SET tenant = :tenant, settings = :settings, revision = revision + 1 WHERE name = :destination;

-- name: unregister
UPDATE outbox_destination SET settings = NULL, revision = revision + 1 WHERE name = :destination AND settings IS NOT NULL;

-- name: inbox-expired
SELECT id FROM outbox_inbox WHERE received_at < :before ORDER BY received_at LIMIT :limit;

-- name: inbox-forget
DELETE FROM outbox_inbox WHERE id = ANY(:ids);
