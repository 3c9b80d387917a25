-- +goose Up
-- Solana knows only each token account's balance. Whose the tokens are is kept here, in token units.

-- A table's token account. Its row is locked by every change to the table's operations.
CREATE TABLE solana_vaults (
    table_id       uuid PRIMARY KEY REFERENCES tables,
    genesis        text NOT NULL,
    -- The token account of claims and holds. It follows from the operator's key and the mint.
    custody        text NOT NULL,
    units_per_chip bigint NOT NULL CHECK (units_per_chip > 0),
    phase          text NOT NULL DEFAULT 'unused' CHECK (phase IN ('unused', 'opening', 'open', 'closed')),
    inactive       boolean NOT NULL DEFAULT false,
    reset          boolean NOT NULL DEFAULT false,
    -- Until it is closed the account holds pool + late + uninvited - missing.
    pool           bigint NOT NULL DEFAULT 0 CHECK (pool >= 0),
    late           bigint NOT NULL DEFAULT 0 CHECK (late >= 0),
    uninvited      bigint NOT NULL DEFAULT 0 CHECK (uninvited >= 0),
    missing        bigint NOT NULL DEFAULT 0 CHECK (missing >= 0),
    -- The signature up to which its history has been read.
    read_until     text NOT NULL DEFAULT '',
    swept_at       timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX solana_vaults_watched ON solana_vaults (swept_at) WHERE phase IN ('opening', 'open') AND NOT reset;

CREATE TABLE solana_operations (
    kind              text NOT NULL,
    id                uuid NOT NULL,
    table_id          uuid NOT NULL REFERENCES solana_vaults,
    state             text NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'pending', 'final', 'cancelled', 'refused')),
    -- Set for deposits and for what the bank begins by itself.
    player_id         uuid REFERENCES players,
    wallet            text NOT NULL DEFAULT '',
    units             bigint NOT NULL DEFAULT 0,
    acknowledged      boolean NOT NULL DEFAULT false,
    -- What it does to the books, and the only transaction that can do it on the chain.
    effect            jsonb NOT NULL DEFAULT '{}',
    signature         text UNIQUE,
    signed            bytea,
    signed_slot       bigint NOT NULL DEFAULT 0,
    last_valid_height bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, id),
    CONSTRAINT solana_operations_pending_once_signed CHECK ((state = 'pending') = (signed IS NOT NULL))
);
CREATE INDEX solana_operations_unsettled ON solana_operations (table_id) WHERE state IN ('waiting', 'pending');
CREATE INDEX solana_operations_to_report ON solana_operations (id) WHERE kind = 'late_payment' AND state = 'final' AND NOT acknowledged;

-- Each transaction that changed a vault's balance, once.
CREATE TABLE solana_entries (
    table_id   uuid NOT NULL REFERENCES solana_vaults,
    signature  text NOT NULL,
    slot       bigint NOT NULL,
    units      bigint NOT NULL,
    counted_as text NOT NULL,
    sender     text NOT NULL,
    PRIMARY KEY (table_id, signature)
);
CREATE INDEX solana_entries_by_slot ON solana_entries (table_id, slot);

-- The shares of a custody account: each player's claims, and each hold.
CREATE TABLE solana_balances (
    genesis  text NOT NULL,
    custody  text NOT NULL,
    owner_id uuid NOT NULL,
    units    bigint NOT NULL CHECK (units >= 0),
    PRIMARY KEY (genesis, custody, owner_id)
);
