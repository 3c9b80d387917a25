-- +goose Up
-- A chain is not rolled back with the database. So a table that holds tokens deals only once a worker
-- has compared it with its chain, in this very database and not in one that it is a copy of.

CREATE TABLE clearances (
    table_id    uuid PRIMARY KEY REFERENCES tables,
    -- What the table's bank last said. Only a restore ends 'chain_ahead'.
    standing    text NOT NULL,
    database_id text NOT NULL,
    checked_at  timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX clearances_ahead ON clearances (table_id) WHERE standing = 'chain_ahead';

-- It changes whenever commits can have been lost. Another server, a promoted replica and a start from
-- a snapshot have another start time; a copy has another database; pg_restore makes a new file.
-- An ordinary restart changes it too, since nothing tells that from a start from a snapshot.
CREATE FUNCTION database_identity() RETURNS text LANGUAGE sql STABLE AS $$
    SELECT concat_ws(':', extract(epoch FROM pg_postmaster_start_time()), oid, pg_relation_filenode('clearances')) FROM pg_database WHERE datname = current_database()
$$;

-- No lost commit can concern a table that was made since. The tables that exist already get none.
ALTER TABLE tables ADD COLUMN made_in text;
ALTER TABLE tables ALTER COLUMN made_in SET DEFAULT database_identity();
