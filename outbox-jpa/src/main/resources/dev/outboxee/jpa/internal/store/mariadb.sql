-- "= ANY(:list)" is sent as "IN (?, ...)", and a list anywhere else as a JSON array.

-- name: begin
-- READ COMMITTED takes no gap locks, which business inserts would wait for.
-- The timeout bounds how long a frozen node can hold a destination's lock.
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
SET @saved_wait_timeout = @@SESSION.wait_timeout, SESSION wait_timeout = :seconds;

-- name: end
SET SESSION wait_timeout = @saved_wait_timeout;

-- name: lock
SELECT UTC_TIMESTAMP(6), paused_until, revision, throttle, docket FROM outbox_destination
WHERE name = ANY(:destinations) FOR UPDATE SKIP LOCKED;

-- name: barriers
SELECT l.lane,
  (SELECT position FROM outbox_delivery FORCE INDEX (outbox_delivery_open)
   WHERE destination = :destination AND status = 'delivering' AND lane = l.lane ORDER BY position LIMIT 1),
  (SELECT position FROM outbox_delivery FORCE INDEX (outbox_delivery_open)
   WHERE destination = :destination AND status = 'failed' AND lane = l.lane ORDER BY position LIMIT 1),
  (SELECT position FROM outbox_delivery FORCE INDEX (outbox_delivery_open)
   WHERE destination = :destination AND status = 'dead_letter' AND lane = l.lane ORDER BY position LIMIT 1),
  (SELECT position FROM outbox_delivery FORCE INDEX (outbox_delivery_open)
   WHERE destination = :destination AND status = 'blocked' AND lane = l.lane ORDER BY position LIMIT 1),
  (<<any-unrouted>>)
FROM JSON_TABLE(:lanes, '$[*]' COLUMNS (lane CHAR(36) CHARACTER SET ascii COLLATE ascii_bin PATH '$')) l;

-- name: due
SELECT position, lane FROM outbox_delivery FORCE INDEX (outbox_delivery_due)
WHERE destination = :destination AND due_at <= :now
ORDER BY due_at, position
LIMIT :limit;

-- name: poll
SELECT d.name, UTC_TIMESTAMP(6), d.paused_until,
  (SELECT lane FROM outbox_delivery FORCE INDEX (outbox_delivery_open)
   WHERE destination = d.name AND status = 'pending' ORDER BY lane DESC LIMIT 1),
  (SELECT next_attempt_at FROM outbox_delivery FORCE INDEX (outbox_delivery_due)
   WHERE destination = d.name ORDER BY due_at LIMIT 1),
  (SELECT MIN(lease_until) FROM outbox_delivery FORCE INDEX (outbox_delivery_open)
   WHERE destination = d.name AND status = 'delivering'),
  (<<any-unrouted>>)
FROM outbox_destination d WHERE d.name = ANY(:destinations) OR (:registered AND d.settings IS NOT NULL);

-- name: spend
REPLACE INTO outbox_rate (tenant, destination, spent_until) VALUES (:tenant, :destination, :until);

-- name: remember
REPLACE INTO outbox_deduplication (deduplication, destination, event_id, created_at, expires_at)
VALUES (:deduplication, :destination, :event, :created, :expires);

-- name: inbox-note
INSERT IGNORE INTO outbox_inbox (id, consumer, received_at) VALUES (:id, :consumer, :now);

-- name: now
SELECT UTC_TIMESTAMP(6);

-- name: purge
-- Only this form of DELETE takes an index hint. A scan of a small table would wait for business transactions' rows.
DELETE f FROM outbox_failure f FORCE INDEX (PRIMARY) WHERE event_id = ANY(:events);
DELETE d FROM outbox_delivery d FORCE INDEX (outbox_delivery_event) WHERE event_id = ANY(:events);
DELETE e FROM outbox_event e FORCE INDEX (PRIMARY) WHERE id = ANY(:events);

-- name: forget-parity
DELETE p FROM outbox_parity p FORCE INDEX (PRIMARY) WHERE id = ANY(:ids);
