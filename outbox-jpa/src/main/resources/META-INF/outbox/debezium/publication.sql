-- Publishes only inserts, and only of the rows that were marked for a cdc destination. It needs PostgreSQL 15.
CREATE PUBLICATION outbox FOR TABLE outbox_event WHERE (cdc IS NOT NULL) WITH (publish = 'insert');

-- From here on PostgreSQL keeps every such row for the connector, whether or not it is running.
SELECT pg_create_logical_replication_slot('outbox', 'pgoutput');
