-- +goose Up
-- The last time that a table's write, or its loading, kept failing while PostgreSQL took other writes.
-- It is apart from `tables`, with no foreign key, since the table's own row may be what is failing.
CREATE TABLE stalls (
    table_id uuid PRIMARY KEY,
    epoch    bigint NOT NULL,
    revision bigint NOT NULL,
    error    text NOT NULL,
    since    timestamptz NOT NULL DEFAULT now()
);

-- A write raises the revision and a load raises the epoch, so a stall ends with no write of its own.
CREATE VIEW stuck_tables AS
SELECT s.table_id, t.name, t.kind, s.error, s.since
FROM stalls s JOIN tables t ON t.id = s.table_id AND t.epoch = s.epoch AND t.revision = s.revision
WHERE t.status <> 'closed';

-- The workflows whose last activity failed, and how many times in a row.
CREATE TABLE failing_workflows (
    workflow_id text PRIMARY KEY,
    activity    text NOT NULL,
    error       text NOT NULL,
    failures    int NOT NULL DEFAULT 1,
    failed_at   timestamptz NOT NULL DEFAULT now(),
    since       timestamptz NOT NULL DEFAULT now()
);

-- When each schedule's sweep last got to its end.
CREATE TABLE sweeps (
    schedule text PRIMARY KEY,
    swept_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO sweeps (schedule) VALUES ('idle-reaper'), ('close-table-reconcile');

-- What the gateway's own clock read at its last renewal. Its rooms set their deadlines by that clock.
ALTER TABLE gateways ADD COLUMN own_clock timestamptz;

-- The time at each table, by its owner's clock.
CREATE VIEW table_clocks AS
SELECT t.id AS table_id, coalesce(g.own_clock + greatest(now() - g.renewed_at, '0'), now())::timestamptz AS reading
FROM tables t LEFT JOIN gateways g ON g.id = t.gateway_id;

-- When due_at was set. If that is in the future, the clock has stepped back since.
ALTER TABLE outbox ADD COLUMN scheduled_at timestamptz NOT NULL DEFAULT now();

-- An escape that cannot close a table's windows leaves them behind, and nothing waits for those.
CREATE VIEW open_windows AS
SELECT w.id, w.kind, w.table_id, w.deadline, w.workflow_id
FROM windows w JOIN tables t ON t.id = w.table_id
WHERE w.closed_at IS NULL AND t.status <> 'closed';

-- The house bank's operations that were called off when their rows in house_operations could not be written.
CREATE TABLE house_cancellations (
    kind text NOT NULL,
    id   uuid NOT NULL,
    PRIMARY KEY (kind, id)
);
