-- The statements of OutboxAdmin. A part in double braces is left out unless all its parameters are given, and
-- <<name>> stands for the statement of that name.

-- name: matching
-- Some collations ignore spaces at the end, so the lengths are compared too.
FROM outbox_delivery d {{JOIN outbox_event e ON e.id = d.event_id AND :joined}}
WHERE 1 = 1
  {{AND d.event_id = :event}} {{AND d.event_id >= :since}} {{AND d.event_id < :until}}
  {{AND e.aggregateid = :key AND CHAR_LENGTH(e.aggregateid) = CHAR_LENGTH(:key)}}
  {{AND e.tenant = :tenant AND CHAR_LENGTH(e.tenant) = CHAR_LENGTH(:tenant)}}
  {{AND d.topic BETWEEN :first AND :last}}
  {{AND d.destination = :destination}} {{AND d.destination BETWEEN :from AND :to}}
  {{AND d.status = :status}} {{AND d.error_group = :group}}
  {{AND POSITION(LOWER(:error) IN LOWER(d.last_error)) > 0}};

-- name: delivery-columns
SELECT d.event_id, d.destination, d.position, d.lane, d.topic, d.schema_version, d.status, d.attempts,
       d.last_attempt_at, d.next_attempt_at, d.discarded_at, d.lease_until, d.last_error, d.receipt, d.deduplication;

-- name: search
<<delivery-columns>> <<matching>>
  {{AND d.event_id <= :id AND (d.event_id < :id OR d.destination < :name)}}
ORDER BY d.event_id DESC, d.destination DESC
LIMIT :limit;

-- name: search-oldest
SELECT d.event_id, d.destination <<matching>>
  {{AND d.event_id >= :id AND (d.event_id > :id OR d.destination > :name)}}
ORDER BY d.event_id, d.destination
LIMIT :limit;

-- name: count
SELECT COUNT(*) <<matching>>;

-- name: deliveries-of
<<delivery-columns>> FROM outbox_delivery d /*! FORCE INDEX (outbox_delivery_event) */
WHERE d.event_id = ANY(:events) {{AND d.destination = :destination}}
ORDER BY d.event_id, d.destination;

-- name: events
SELECT id, type, aggregateid, tenant, schema_version, created_at, headers, masks, traceparent, edit_of, erased_at,
       CASE WHEN :whole OR masks IS NOT NULL THEN payload END
FROM outbox_event WHERE id = ANY(:events);

-- name: erased
SELECT id FROM outbox_event WHERE id = ANY(:events) AND erased_at IS NOT NULL;

-- name: failures
SELECT attempt, failed_at, error FROM outbox_failure WHERE event_id = :event AND destination = :destination
ORDER BY failed_at DESC, attempt DESC
LIMIT :limit;

-- name: in-lane
FROM outbox_delivery /*! FORCE INDEX (outbox_delivery_open) */
WHERE destination = :destination AND status = :status AND lane = :lane AND position > :position;

-- name: first-in-lane
SELECT position, event_id, topic <<in-lane>> ORDER BY destination, status, lane, position LIMIT :limit;

-- name: count-in-lane
SELECT COUNT(*) <<in-lane>>;

-- name: error-groups
SELECT error_group, destination, COUNT(*), MAX(last_attempt_at), MAX(position) FROM outbox_delivery
WHERE status = 'dead_letter'
GROUP BY error_group, destination
ORDER BY COUNT(*) DESC, destination, error_group
LIMIT :limit;

-- name: at-position
<<delivery-columns>> FROM outbox_delivery d WHERE d.position = ANY(:positions);

-- name: replay
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET attempts = CASE WHEN status = 'dead_letter' THEN 0 ELSE attempts END, status = 'pending', expiries = 0,
    next_attempt_at = NULL
WHERE position = ANY(:positions) AND destination = :destination;

-- name: discard-all
UPDATE outbox_delivery /*! FORCE INDEX (PRIMARY) */
SET status = 'discarded', receipt = :reason, discarded_at = :now, next_attempt_at = NULL, lease_token = NULL, lease_until = NULL
WHERE position = ANY(:positions) AND destination = :destination;

-- name: edit
-- The original's delivery is written again as discarded, so that the edit can have its position.
INSERT INTO outbox_event (id, aggregatetype, aggregateid, type, payload, tenant, schema_version, headers, lane,
                          payload_bytes, shadow, masks, traceparent, tracestate, edit_of, created_at)
SELECT :edit, aggregatetype, aggregateid, type, :payload, tenant, schema_version, headers, lane,
       :bytes, shadow, masks, traceparent, tracestate, id, created_at
FROM outbox_event WHERE id = :event;
INSERT INTO outbox_delivery (destination, event_id, topic, schema_version, lane, payload_bytes, status, attempts,
                             last_attempt_at, last_error, discarded_at, receipt)
VALUES (:destination, :event, :topic, :version, :lane, 0, 'discarded', :attempts, :attempted, :error, :now, :reason);
UPDATE outbox_delivery
SET event_id = :edit, payload_bytes = :bytes, status = 'pending', attempts = 0, expiries = 0, last_attempt_at = NULL,
    last_error = NULL, error_group = NULL
WHERE position = :position AND destination = :destination;

-- name: destination-states
SELECT name, tenant, paused_until, throttle, settings FROM outbox_destination
WHERE 1 = 1 {{AND name = :destination}}
  {{AND :fixed AND POSITION(':' IN name) = 0}}
  {{AND settings IS NOT NULL AND name > :after
    AND (POSITION(LOWER(:text) IN LOWER(name)) > 0 OR POSITION(LOWER(:text) IN LOWER(tenant)) > 0)}}
ORDER BY name
LIMIT :limit;

-- name: topics-of
SELECT destination, topic, cdc FROM outbox_route WHERE destination = ANY(:destinations) ORDER BY destination, topic;

-- name: any-registered
SELECT name FROM outbox_destination WHERE name > :after AND settings IS NOT NULL ORDER BY name LIMIT 1;

-- name: set-throttle
UPDATE outbox_destination SET throttle = :throttle WHERE name = :destination;

-- name: add-audit
INSERT INTO outbox_audit (id, acted_at, actor, action, destination, event_id, detail, reason, affected, finished)
VALUES (:id, :now, :actor, :action, :destination, :event, :detail, :reason, :affected, :finished);

-- name: audit-progress
UPDATE outbox_audit SET affected = affected + :affected, finished = :finished WHERE id = :id;

-- name: audit-entries
SELECT id, acted_at, actor, action, destination, event_id, detail, reason, affected, finished FROM outbox_audit
WHERE 1 = 1 {{AND event_id = :event}} {{AND id < :after}}
ORDER BY id DESC
LIMIT :limit;

-- name: erasable
SELECT id FROM outbox_event
WHERE id > :after AND lane BETWEEN :from AND :to AND (erased_at IS NULL OR payload_bytes > 0)
  {{AND aggregateid = :key}} {{AND tenant = :tenant}}
ORDER BY id
LIMIT :limit;

-- name: erase
UPDATE outbox_event
SET payload = :payload, payload_bytes = :bytes, headers = :headers, aggregateid = :key, tenant = :tenant, erased_at = :now
WHERE id = :event;

-- name: erase-notes
UPDATE outbox_delivery SET last_error = :error, receipt = :receipt WHERE position = :position AND destination = :destination;

-- name: erase-failures
DELETE FROM outbox_failure WHERE event_id = ANY(:events);

-- name: archived
SELECT event_id FROM outbox_archive WHERE lane BETWEEN :from AND :to ORDER BY lane LIMIT :limit;

-- name: erase-archived
UPDATE outbox_archive
SET lane = NULL, event_key = NULL, tenant = NULL, headers = NULL, payload = NULL, last_error = NULL, receipt = NULL
WHERE event_id = ANY(:events);
