-- The statements that all databases share. A database's own file replaces those with the same name.
-- A comment that opens with an exclamation mark is an index hint, which only MariaDB and MySQL read.
-- ORDER BY lists an index from its first column, so that no planner finds another index or a sort cheaper.

-- name: schema-version
SELECT MAX(version) FROM outbox_schema;

-- name: schema-columns
SELECT e.id, e.aggregatetype, e.aggregateid, e.type, e.payload, e.tenant, e.schema_version, e.headers, e.lane,
       e.payload_bytes, e.created_at, d.position, d.event_id, d.lane, d.schema_version, d.payload_bytes, d.attempts,
       d.expiries, d.destination, d.status, d.topic, d.deduplication, d.lease_token, d.lease_until, d.last_attempt_at,
       d.next_attempt_at, d.last_error, d.receipt, n.name, r.topic, r.destination, t.tenant, t.destination,
       t.spent_until, u.deduplication, u.destination, u.event_id, u.created_at
FROM outbox_event e, outbox_delivery d, outbox_destination n, outbox_route r, outbox_rate t, outbox_deduplication u
WHERE 1 = 0;

-- name: destinations
SELECT name FROM outbox_destination WHERE name = ANY(:destinations);

-- name: add-destination
INSERT INTO outbox_destination (name) VALUES (:destination);

-- name: topics
SELECT topic FROM outbox_route WHERE destination = :destination;

-- name: add-route
INSERT INTO outbox_route (topic, destination) VALUES (:topic, :destination);

-- name: routes
SELECT e.id, COALESCE(r.destination, CONCAT('unrouted:', e.type)), e.schema_version, e.lane, e.payload_bytes
FROM outbox_event e LEFT JOIN outbox_route r ON r.topic = e.type
WHERE e.id = ANY(:events);

-- name: add-delivery
INSERT INTO outbox_delivery
  (destination, event_id, topic, schema_version, lane, payload_bytes, deduplication, next_attempt_at)
VALUES (:destination, :event, :topic, :version, :lane, :bytes, :deduplication, :due);

-- name: await-lock
SELECT name FROM outbox_destination WHERE name = :destination FOR UPDATE;

-- name: scan
SELECT position, event_id, lane, topic, schema_version, payload_bytes, attempts, expiries, deduplication
FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = 'pending'
  AND lane >= :lane AND (lane > :lane OR position > :position) AND lane < :end
ORDER BY destination, status, lane, position
LIMIT :limit;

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
   ORDER BY destination, status, lane, position LIMIT 1)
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
    last_error = COALESCE(:error, last_error), receipt = :receipt,
    last_attempt_at = CASE WHEN :status = 'pending' THEN last_attempt_at ELSE :now END,
    expiries = CASE WHEN :status = 'pending' THEN expiries ELSE 0 END
WHERE position = :position AND destination = :destination AND lease_token = :token;

-- name: tokens
SELECT position, lease_token FROM outbox_delivery /*! FORCE INDEX (PRIMARY) */
WHERE position = ANY(:positions) AND destination = :destination;

-- name: renew
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET lease_until = :until
WHERE position = ANY(:positions) AND destination = :destination;

-- name: expired
SELECT position, lane, expiries FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = 'delivering' AND lease_until <= :now
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: expire
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET status = :status, last_error = :error, lease_token = NULL, lease_until = NULL, expiries = expiries + 1
WHERE position = ANY(:positions) AND destination = :destination;

-- name: due
SELECT position, lane FROM outbox_delivery
WHERE destination = :destination AND next_attempt_at <= :now
ORDER BY destination, next_attempt_at, position
LIMIT :limit;

-- name: join-tail
INSERT INTO outbox_delivery (destination, event_id, topic, schema_version, lane, payload_bytes, deduplication)
SELECT d.destination, d.event_id, d.topic, d.schema_version,
       COALESCE((SELECT e.lane FROM outbox_event e WHERE e.id = d.event_id), :unkeyed), d.payload_bytes, d.deduplication
FROM outbox_delivery d /*! FORCE INDEX (PRIMARY) */
WHERE d.position = ANY(:positions) AND d.destination = :destination
ORDER BY d.next_attempt_at, d.position;

-- name: delete-delivery
DELETE FROM outbox_delivery WHERE position = :position AND destination = :destination;

-- name: adoptable
SELECT r.topic FROM outbox_route r
WHERE r.destination = :destination
  AND (SELECT position FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
       WHERE destination = CONCAT('unrouted:', r.topic) AND status = 'pending'
       ORDER BY destination, status, lane, position LIMIT 1) IS NOT NULL;

-- name: subscribers
SELECT destination FROM outbox_route WHERE topic = :topic;

-- name: unrouted-positions
SELECT position FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :unrouted AND status = 'pending'
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: adopt
INSERT INTO outbox_delivery
  (position, destination, event_id, topic, schema_version, lane, payload_bytes, deduplication, next_attempt_at)
SELECT position, :subscriber, event_id, topic, schema_version, lane, payload_bytes, deduplication, next_attempt_at
FROM outbox_delivery /*! FORCE INDEX (PRIMARY) */
WHERE position = ANY(:positions) AND destination = :unrouted;

-- name: count-unrouted
SELECT topic, COUNT(*) FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination LIKE 'unrouted:%' AND status = 'pending'
GROUP BY topic;

-- name: rates
SELECT tenant, spent_until FROM outbox_rate WHERE tenant = ANY(:tenants) AND destination = :destination;

-- name: fire-times
SELECT id, created_at FROM outbox_event WHERE id = ANY(:events);

-- name: originals
SELECT deduplication, event_id, created_at FROM outbox_deduplication
WHERE deduplication = ANY(:deduplications) AND destination = :destination;

-- name: discard
UPDATE outbox_delivery SET status = 'discarded', receipt = :reason
WHERE position = :position AND destination = :destination;

-- name: dead-letter
SELECT position, lane FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = 'dead_letter' AND event_id = :event;

-- name: replay
UPDATE outbox_delivery SET status = 'pending', attempts = 0, expiries = 0
WHERE position = :position AND destination = :destination;

-- name: load
SELECT id, type, aggregateid, tenant, schema_version, created_at, headers, payload
FROM outbox_event WHERE id = ANY(:events);

-- name: lock
SELECT CURRENT_TIMESTAMP FROM outbox_destination WHERE name = ANY(:destinations) FOR UPDATE SKIP LOCKED;

-- name: poll
SELECT d.name, CURRENT_TIMESTAMP,
  (SELECT lane FROM outbox_delivery WHERE destination = d.name AND status = 'pending' AND lane >= :first
   ORDER BY destination, status, lane, position LIMIT 1),
  (SELECT next_attempt_at FROM outbox_delivery
   WHERE destination = d.name AND next_attempt_at > TIMESTAMP WITH TIME ZONE '1970-01-01 00:00:00+00'
   ORDER BY destination, next_attempt_at, position LIMIT 1),
  (SELECT MIN(lease_until) FROM outbox_delivery WHERE destination = d.name AND status = 'delivering'),
  (SELECT MIN((SELECT position FROM outbox_delivery WHERE destination = 'unrouted:' || r.topic AND status = 'pending'
               ORDER BY destination, status, lane, position LIMIT 1))
   FROM outbox_route r WHERE r.destination = d.name)
FROM outbox_destination d WHERE d.name = ANY(:destinations);
