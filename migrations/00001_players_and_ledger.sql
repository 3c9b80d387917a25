-- +goose Up
CREATE TABLE seasons (
    id         uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    number     int NOT NULL UNIQUE,
    started_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO seasons (number) VALUES (1);

CREATE TABLE players (
    id             uuid PRIMARY KEY,
    name           text NOT NULL CHECK (name ~ '^[A-Za-z0-9_]{3,32}$'),
    email          text,
    wallet_address text,
    -- SHA-256 of the API key. Keys are long and random, so a slow hash would add nothing.
    key_hash       bytea NOT NULL UNIQUE,
    house          boolean NOT NULL DEFAULT false,
    auto_rebuy     boolean NOT NULL DEFAULT false,
    grants         bigint NOT NULL DEFAULT 0,
    granted_chips  bigint NOT NULL DEFAULT 0,
    -- Hands at seats that are gone. A live seat counts its own, so a hand's commit leaves this row alone.
    hands_played   bigint NOT NULL DEFAULT 0,
    hands_won      bigint NOT NULL DEFAULT 0,
    created_at     timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX players_name_taken ON players (lower(name));
CREATE UNIQUE INDEX players_email_taken ON players (lower(email));

-- The house bank. Chips come from a player's issuer account, the only kind that goes negative,
-- so all balances add up to 0. One issuer for everybody would be a row that every grant waits for.
CREATE TABLE accounts (
    kind     text NOT NULL CHECK (kind IN ('issuer', 'bankroll', 'pool')),
    owner_id uuid NOT NULL,
    balance  bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, owner_id),
    CONSTRAINT accounts_not_overdrawn CHECK (kind = 'issuer' OR balance >= 0)
);

-- Each row is both entries of one movement, so the ledger cannot be out of balance.
CREATE TABLE ledger_transfers (
    key          text PRIMARY KEY,
    reason       text NOT NULL,
    debit_kind   text NOT NULL,
    debit_owner  uuid NOT NULL,
    credit_kind  text NOT NULL,
    credit_owner uuid NOT NULL,
    amount       bigint NOT NULL CHECK (amount > 0),
    created_at   timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (debit_kind, debit_owner) REFERENCES accounts,
    FOREIGN KEY (credit_kind, credit_owner) REFERENCES accounts,
    CHECK ((debit_kind, debit_owner) <> (credit_kind, credit_owner))
);
