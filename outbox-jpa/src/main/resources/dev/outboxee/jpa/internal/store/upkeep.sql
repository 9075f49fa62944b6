-- The statements that count, report and purge.

-- name: all-destinations
SELECT name FROM outbox_destination;

-- name: census
SELECT destination, topic, status, COUNT(*),
       SUM(CASE WHEN status = 'pending' AND next_attempt_at > :now THEN 1 ELSE 0 END),
       SUM(CASE WHEN lease_until < :now THEN 1 ELSE 0 END),
       MIN(CASE WHEN status = 'pending' THEN COALESCE(next_attempt_at, ready_at) ELSE ready_at END)
FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE {{destination = ANY(:destinations) AND}} status IN ('pending', 'delivering', 'blocked', 'failed', 'dead_letter')
GROUP BY destination, topic, status;

-- name: touch-node
UPDATE outbox_node SET seen_at = :now, services = :services WHERE id = :node;

-- name: leave
DELETE FROM outbox_node WHERE id = :node;

-- name: add-node
INSERT INTO outbox_node (id, seen_at, services) VALUES (:node, :now, :services);

-- name: live-nodes
SELECT services FROM outbox_node WHERE seen_at > :since;

-- name: add-sample
INSERT INTO outbox_sample (taken_at, report, destination, backlog, delivered, failed)
VALUES (:now, :report, :destination, :backlog, :delivered, :failed);

-- name: samples
SELECT destination, taken_at, backlog, delivered, failed FROM outbox_sample WHERE taken_at > :since;

-- name: forget-reports
DELETE FROM outbox_sample WHERE taken_at < :before;
DELETE FROM outbox_node WHERE seen_at < :before;

-- name: await-upkeep
SELECT version FROM outbox_schema WHERE version = 1 FOR UPDATE;

-- name: lock-upkeep
<<await-upkeep>> SKIP LOCKED;

-- name: old-events
SELECT e.id, e.payload_bytes,
  (SELECT COUNT(*) FROM outbox_delivery d /*! FORCE INDEX (outbox_delivery_event) */
   WHERE d.event_id = e.id
     AND (d.status NOT IN ('delivered', 'discarded') OR COALESCE(d.discarded_at, d.last_attempt_at) >= :before))
FROM outbox_event e WHERE e.id > :after AND e.id < :until
ORDER BY e.id
LIMIT :limit;

-- name: archive
INSERT INTO outbox_archive (event_id, destination, position, topic, event_key, tenant, lane, schema_version, headers, payload,
                            created_at, status, attempts, finished_at, last_error, receipt)
SELECT e.id, COALESCE(d.destination, e.cdc, ''), COALESCE(d.position, 0), e.type, e.aggregateid, e.tenant, e.lane,
       e.schema_version, e.headers, e.payload, e.created_at, COALESCE(d.status, CASE WHEN e.shadow THEN 'discarded' ELSE 'delivered' END), COALESCE(d.attempts, 0),
       COALESCE(d.discarded_at, d.last_attempt_at), d.last_error, d.receipt
FROM outbox_event e LEFT JOIN outbox_delivery d ON d.event_id = e.id
WHERE e.id = ANY(:events);

-- name: purge
DELETE FROM outbox_failure WHERE event_id = ANY(:events);
DELETE FROM outbox_delivery WHERE event_id = ANY(:events);
DELETE FROM outbox_event WHERE id = ANY(:events);

-- name: first-unjudged
SELECT event_id FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_event) */
WHERE event_id < :until AND deduplication IS NOT NULL AND status IN ('pending', 'blocked')
ORDER BY event_id
LIMIT 1;

-- name: spent-keys
SELECT deduplication FROM outbox_deduplication WHERE expires_at < :before ORDER BY expires_at LIMIT :limit FOR UPDATE SKIP LOCKED;

-- name: forget-keys
DELETE FROM outbox_deduplication WHERE deduplication = ANY(:deduplications) AND expires_at < :before;

-- name: aged-dead-letters
SELECT d.event_id FROM outbox_delivery d JOIN outbox_event e ON e.id = d.event_id
WHERE d.status = 'dead_letter' AND d.last_attempt_at < :before AND d.event_id > :after
  AND e.masks IS NOT NULL AND e.erased_at IS NULL
ORDER BY d.event_id
LIMIT :limit;

-- name: old-parity
SELECT id FROM outbox_parity WHERE id < :until ORDER BY id LIMIT :limit;

-- name: forget-parity
DELETE FROM outbox_parity WHERE id = ANY(:ids);
