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

-- What the Solana bank knows of its operator's transactions, for each chain and custody account.
CREATE TABLE solana_operator_histories (
    genesis      text NOT NULL,
    custody      text NOT NULL,
    -- The database knows every transaction of the bank's up to this slot. Ahead means that one which
    -- it lacks has been found after it.
    known_slot   bigint NOT NULL DEFAULT 0,
    ahead        boolean NOT NULL DEFAULT false,
    -- The rest begins anew with each identity. What lost commits have signed can land up to wait_height.
    database_id  text NOT NULL DEFAULT '',
    wait_height  bigint NOT NULL DEFAULT 0,
    -- The node has been seen to have every block from known_slot to covered_slot. Once that is past
    -- wait_height, the history up to covered_slot has all that was lost.
    covered_slot bigint NOT NULL DEFAULT 0,
    waited       boolean NOT NULL DEFAULT false,
    PRIMARY KEY (genesis, custody)
);
INSERT INTO solana_operator_histories (genesis, custody, known_slot)
SELECT v.genesis, v.custody, max(e.slot) FROM solana_entries e JOIN solana_vaults v USING (table_id) GROUP BY v.genesis, v.custody;

-- The database in which a token account's history was last compared with the books, after that wait.
CREATE TABLE solana_comparisons (
    account     text PRIMARY KEY,
    database_id text NOT NULL,
    -- It held less than its history explains.
    short       boolean NOT NULL
);
