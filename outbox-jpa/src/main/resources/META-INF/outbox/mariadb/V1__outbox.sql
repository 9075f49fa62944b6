-- Outbox EE, schema version 1, for MariaDB. Times are UTC.
-- Names and ids are ASCII with a binary collation, so that they compare exactly.

CREATE TABLE IF NOT EXISTS outbox_event (
  id             CHAR(36) PRIMARY KEY,
  aggregatetype  VARCHAR(200) NOT NULL,
  aggregateid    VARCHAR(255) COLLATE utf8mb4_bin,
  type           VARCHAR(200) NOT NULL,
  payload        LONGTEXT COLLATE utf8mb4_bin NOT NULL,
  tenant         VARCHAR(255) COLLATE utf8mb4_bin,
  schema_version INTEGER NOT NULL,
  headers        MEDIUMTEXT COLLATE utf8mb4_bin,
  lane           CHAR(36) NOT NULL,
  payload_bytes  INTEGER NOT NULL,
  cdc            VARCHAR(100),
  shadow         BOOLEAN DEFAULT FALSE NOT NULL,
  masks          MEDIUMTEXT COLLATE utf8mb4_bin,
  traceparent    VARCHAR(55),
  tracestate     VARCHAR(512),
  edit_of        CHAR(36),
  erased_at      DATETIME(6),
  created_at     DATETIME(6) NOT NULL DEFAULT (UTC_TIMESTAMP(6)),
  -- Serves search and erasure by key.
  INDEX outbox_event_key (aggregateid, id),
  -- Serves search and erasure by tenant.
  INDEX outbox_event_tenant (tenant, id)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_delivery (
  position        BIGINT NOT NULL AUTO_INCREMENT,
  event_id        CHAR(36) NOT NULL,
  lane            CHAR(36),
  schema_version  INTEGER NOT NULL,
  payload_bytes   INTEGER NOT NULL,
  attempts        INTEGER NOT NULL DEFAULT 0,
  expiries        INTEGER NOT NULL DEFAULT 0,
  destination     VARCHAR(210) NOT NULL,
  status          VARCHAR(11) NOT NULL DEFAULT 'pending',
  topic           VARCHAR(200) NOT NULL,
  deduplication   CHAR(36),
  lease_token     BIGINT,
  lease_until     DATETIME(6),
  last_attempt_at DATETIME(6),
  next_attempt_at DATETIME(6),
  ready_at        DATETIME(6) NOT NULL DEFAULT (UTC_TIMESTAMP(6)),
  discarded_at    DATETIME(6),
  error_group     BIGINT,
  last_error      TEXT COLLATE utf8mb4_bin,
  receipt         TEXT COLLATE utf8mb4_bin,
  -- There are no partial indexes, so the rows that wait for no time are sorted to the far end instead.
  due_at          DATETIME(6) AS (COALESCE(next_attempt_at, TIMESTAMP '9999-12-31 00:00:00')) STORED,
  PRIMARY KEY (position, destination),
  -- Serves scan, barriers, followers, expired and poll.
  INDEX outbox_delivery_open (destination, status, lane, position),
  -- Serves due and poll.
  INDEX outbox_delivery_due (destination, due_at, position),
  -- Serves search and purge.
  INDEX outbox_delivery_event (event_id, destination),
  CHECK (status IN ('pending', 'delivering', 'delivered', 'blocked', 'failed', 'dead_letter', 'discarded'))
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_destination (
  name         VARCHAR(100) PRIMARY KEY,
  paused_until DATETIME(6),
  successor    VARCHAR(100),
  throttle     VARCHAR(40),
  revision     INTEGER DEFAULT 0 NOT NULL,
  tenant       VARCHAR(255) COLLATE utf8mb4_bin,
  settings     MEDIUMTEXT,
  docket       LONGBLOB
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_route (
  destination VARCHAR(100) NOT NULL,
  topic       VARCHAR(200) NOT NULL,
  first_topic VARCHAR(200) NOT NULL,
  last_topic  VARCHAR(200) NOT NULL,
  first_lane  CHAR(36) NOT NULL,
  last_lane   CHAR(36) NOT NULL,
  cdc         BOOLEAN NOT NULL,
  shadow      BOOLEAN NOT NULL,
  PRIMARY KEY (destination, topic),
  -- Serves routes.
  INDEX outbox_route_match (first_lane, first_topic)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_rate (
  tenant      BIGINT NOT NULL,
  destination VARCHAR(100) NOT NULL,
  spent_until BIGINT NOT NULL,
  PRIMARY KEY (tenant, destination)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_deduplication (
  deduplication CHAR(36) NOT NULL,
  destination   VARCHAR(100) NOT NULL,
  event_id      CHAR(36) NOT NULL,
  created_at    DATETIME(6) NOT NULL,
  expires_at    DATETIME(6) NOT NULL,
  PRIMARY KEY (deduplication, destination),
  -- Serves spent-keys.
  INDEX outbox_deduplication_age (expires_at)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_inbox (
  id          CHAR(36) PRIMARY KEY,
  consumer    VARCHAR(100) NOT NULL,
  received_at DATETIME(6) NOT NULL,
  -- Serves inbox-expired.
  INDEX outbox_inbox_age (received_at)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_failure (
  event_id    CHAR(36) NOT NULL,
  destination VARCHAR(100) NOT NULL,
  lease_token BIGINT NOT NULL,
  attempt     INTEGER NOT NULL,
  failed_at   DATETIME(6) NOT NULL,
  error       TEXT COLLATE utf8mb4_bin NOT NULL,
  PRIMARY KEY (event_id, destination, lease_token)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_archive (
  event_id       CHAR(36) NOT NULL,
  destination    VARCHAR(210) NOT NULL,
  topic          VARCHAR(200) NOT NULL,
  event_key      VARCHAR(255) COLLATE utf8mb4_bin,
  tenant         VARCHAR(255) COLLATE utf8mb4_bin,
  lane           CHAR(36),
  schema_version INTEGER NOT NULL,
  headers        MEDIUMTEXT COLLATE utf8mb4_bin,
  payload        LONGTEXT COLLATE utf8mb4_bin,
  created_at     DATETIME(6) NOT NULL,
  status         VARCHAR(11) NOT NULL,
  attempts       INTEGER NOT NULL,
  finished_at    DATETIME(6),
  last_error     TEXT COLLATE utf8mb4_bin,
  receipt        TEXT COLLATE utf8mb4_bin,
  position       BIGINT NOT NULL,
  PRIMARY KEY (event_id, destination, position),
  -- Serves archived.
  INDEX outbox_archive_lane (lane)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_audit (
  id          CHAR(36) NOT NULL,
  acted_at    DATETIME(6) NOT NULL,
  actor       VARCHAR(255) COLLATE utf8mb4_bin NOT NULL,
  action      VARCHAR(20) NOT NULL,
  destination VARCHAR(210),
  event_id    CHAR(36),
  detail      TEXT COLLATE utf8mb4_bin NOT NULL,
  reason      TEXT COLLATE utf8mb4_bin NOT NULL,
  affected    BIGINT NOT NULL,
  finished    BOOLEAN NOT NULL,
  PRIMARY KEY (id),
  -- Serves audit-entries.
  INDEX outbox_audit_event (event_id, id)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_node (
  id       CHAR(36) NOT NULL,
  seen_at  DATETIME(6) NOT NULL,
  services MEDIUMTEXT COLLATE utf8mb4_bin NOT NULL,
  PRIMARY KEY (id)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_sample (
  taken_at    DATETIME(6) NOT NULL,
  report      CHAR(36) NOT NULL,
  destination VARCHAR(100) NOT NULL,
  backlog     BIGINT NOT NULL,
  delivered   BIGINT NOT NULL,
  failed      BIGINT NOT NULL,
  PRIMARY KEY (taken_at, report, destination)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_mode (
  topic VARCHAR(200) NOT NULL,
  mode  TEXT COLLATE utf8mb4_bin NOT NULL,
  PRIMARY KEY (topic)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_parity (
  id      CHAR(36) NOT NULL,
  topic   VARCHAR(200) NOT NULL,
  called  BOOLEAN NOT NULL,
  fired   BOOLEAN NOT NULL,
  summary CHAR(36),
  PRIMARY KEY (id)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_backfill (
  name           VARCHAR(100) NOT NULL,
  destination    VARCHAR(100) NOT NULL,
  since_at       DATETIME(6) NOT NULL,
  until_at       DATETIME(6) NOT NULL,
  rate           VARCHAR(40) NOT NULL,
  resend         BOOLEAN NOT NULL,
  started_at     DATETIME(6) NOT NULL,
  after_position BIGINT NOT NULL,
  last_position  BIGINT NOT NULL,
  after_id       CHAR(36) NOT NULL,
  added          BIGINT NOT NULL,
  next_at        DATETIME(6),
  PRIMARY KEY (name)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_seed (
  name      VARCHAR(100) NOT NULL,
  after_row TEXT COLLATE utf8mb4_bin,
  finished  BOOLEAN NOT NULL,
  PRIMARY KEY (name)
) ENGINE = InnoDB COLLATE = ascii_bin;

CREATE TABLE IF NOT EXISTS outbox_schema (
  version INTEGER PRIMARY KEY
) ENGINE = InnoDB;

INSERT IGNORE INTO outbox_schema (version) VALUES (1);
