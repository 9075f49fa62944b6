-- The statements of cutover, backfill, seeding and renaming.

-- name: modes
SELECT topic, mode FROM outbox_mode;

-- name: clear-mode
DELETE FROM outbox_mode WHERE topic = :topic;

-- name: add-mode
INSERT INTO outbox_mode (topic, mode) VALUES (:topic, :mode);

-- name: add-parity
INSERT INTO outbox_parity (id, topic, called, fired, summary) VALUES (:id, :topic, :inline, :fired, :summary);

-- name: parity
SELECT id, called, fired, summary FROM outbox_parity WHERE id > :after AND topic = :topic ORDER BY id LIMIT :limit;

-- name: backfills
SELECT name, destination, since_at, until_at, rate, resend, started_at, after_position, last_position, after_id, added, next_at
FROM outbox_backfill WHERE 1 = 1 {{AND name = :name}} {{AND :running AND next_at IS NOT NULL}}
ORDER BY started_at DESC, name;

-- name: positions-of
-- The sum keeps a planner from walking the positions from either end until it meets the period.
SELECT MIN(position + 0), MAX(position + 0) FROM outbox_delivery WHERE event_id >= :since AND event_id < :until;

-- name: add-backfill
INSERT INTO outbox_backfill
  (name, destination, since_at, until_at, rate, resend, started_at, after_position, last_position, after_id, added, next_at)
VALUES (:name, :destination, :since, :until, :rate, :resend, :now, :position, :last, :after, 0, :now);

-- name: advance-backfill
UPDATE outbox_backfill SET after_position = :position, after_id = :after, added = :added, next_at = :next WHERE name = :name;

-- name: events-by-position
SELECT position, event_id FROM outbox_delivery /*! FORCE INDEX (PRIMARY) */
WHERE position > :position AND position <= :last
ORDER BY position
LIMIT :limit;

-- name: events-by-id
SELECT 0, id FROM outbox_event WHERE id > :after AND id < :until ORDER BY id LIMIT :limit;

-- name: backfillable
SELECT id, type, schema_version, lane, payload_bytes FROM outbox_event
WHERE id = ANY(:events) AND NOT shadow AND erased_at IS NULL AND edit_of IS NULL;

-- name: add-seed
INSERT INTO outbox_seed (name, finished) VALUES (:name, FALSE);

-- name: lock-seed
SELECT after_row, finished FROM outbox_seed WHERE name = :name FOR UPDATE;

-- name: advance-seed
UPDATE outbox_seed SET after_row = :after, finished = :finished WHERE name = :name;

-- name: successor
SELECT successor FROM outbox_destination WHERE name = :destination AND successor IS NOT NULL;

-- name: set-successor
UPDATE outbox_destination SET successor = :successor WHERE name = :destination;

-- name: move-keys
DELETE FROM outbox_deduplication WHERE destination = :successor;
UPDATE outbox_deduplication SET destination = :successor WHERE destination = :destination;

-- name: any-open
SELECT position FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = ANY(:destinations) AND status IN ('pending', 'delivering', 'blocked', 'failed', 'dead_letter')
ORDER BY destination, status, lane, position
LIMIT 1;

-- name: movable
SELECT position, event_id FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status IN ('pending', 'delivering', 'blocked', 'failed', 'dead_letter')
  AND (lease_until IS NULL OR lease_until <= :now)
ORDER BY destination, status, lane, position
LIMIT :limit;

-- name: move
-- What a blocked row waits for may finish under the old name, so the next claim decides again.
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET destination = :successor, status = CASE WHEN status = 'blocked' THEN 'pending' ELSE status END
WHERE position = ANY(:positions) AND destination = :destination;

-- name: move-failures
UPDATE outbox_failure SET destination = :successor WHERE event_id = ANY(:events) AND destination = :destination;
