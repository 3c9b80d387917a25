-- +goose Up
-- The players whom an operator lets host tables that hold tokens.
CREATE TABLE token_hosts (
    player_id  uuid PRIMARY KEY REFERENCES players,
    allowed_at timestamptz NOT NULL DEFAULT now()
);

-- The last hour's requests that cost the operator fees or calls to a node, for their limits.
CREATE TABLE token_requests (
    kind      text NOT NULL CHECK (kind IN ('table', 'redemption', 'cheap_redemption')),
    player_id uuid NOT NULL,
    -- Null for the making of a table.
    table_id  uuid,
    made_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX token_requests_by_age ON token_requests (made_at);
CREATE INDEX deposit_intents_by_player ON deposit_intents (player_id, created_at);
CREATE INDEX deposit_intents_by_table ON deposit_intents (table_id, created_at);

-- The last solvency check of each chain's bank.
CREATE TABLE solvency_checks (
    bank        text PRIMARY KEY,
    -- Checks may overlap, and the one that began last stands.
    begun_at    timestamptz NOT NULL,
    -- After this it is too old to say anything.
    fresh_until timestamptz NOT NULL,
    result      jsonb NOT NULL
);

-- The vaults and token accounts that were in trouble when they could last be read.
CREATE TABLE deposit_stops (
    bank       text NOT NULL,
    address    text NOT NULL,
    reason     text NOT NULL,
    -- If true, it stops every table of the bank but those listed. Otherwise it stops only those.
    all_tables boolean NOT NULL,
    table_ids  uuid[] NOT NULL,
    PRIMARY KEY (bank, address)
);

-- Why a deposit was called off before its deadline. It is stored before the bank is told.
CREATE TABLE deposit_refusals (
    intent_id uuid PRIMARY KEY REFERENCES deposit_intents ON DELETE CASCADE,
    code      text NOT NULL
);

-- A check reads the unpaid claims and the open holds, and none of those that have ended.
CREATE INDEX claims_claimable ON claims (table_id) WHERE status = 'claimable';
CREATE INDEX holds_unresolved ON holds (table_id) WHERE status <> 'resolved';
CREATE INDEX tables_with_tokens ON tables (bank) WHERE bank <> 'house' AND reconciled_at IS NULL;

-- An escape may wait for a chain's finality once before this, and once after it.
ALTER TABLE escapes ADD COLUMN decided_at timestamptz;
