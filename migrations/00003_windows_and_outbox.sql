-- +goose Up
CREATE TABLE windows (
    id          uuid PRIMARY KEY,
    kind        text NOT NULL CHECK (kind IN ('disconnect', 'bust_rebuy')),
    table_id    uuid NOT NULL REFERENCES tables,
    seat_id     uuid NOT NULL REFERENCES table_players,
    deadline    timestamptz NOT NULL,
    -- Disconnect windows opened together share a workflow.
    workflow_id text NOT NULL,
    outcome     text,
    closed_at   timestamptz,
    CONSTRAINT windows_closed_with_outcome CHECK ((outcome IS NULL) = (closed_at IS NULL))
);
CREATE UNIQUE INDEX windows_one_of_a_kind ON windows (table_id, seat_id, kind) WHERE closed_at IS NULL;
CREATE INDEX windows_by_workflow ON windows (workflow_id);
CREATE INDEX windows_closed ON windows (closed_at) WHERE closed_at IS NOT NULL;

-- What Temporal has yet to hear of. A row commits with the change that needs it.
CREATE TABLE outbox (
    id          bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    action      text NOT NULL CHECK (action IN ('start', 'wake')),
    kind        text NOT NULL,
    subject_id  uuid NOT NULL,
    workflow_id text NOT NULL,
    deadline    timestamptz NOT NULL,
    due_at      timestamptz NOT NULL,
    attempts    int NOT NULL DEFAULT 0
);
CREATE INDEX outbox_due ON outbox (due_at);
CREATE INDEX outbox_by_subject ON outbox (subject_id);
