-- +goose Up
-- A vault on one history of a chain. One deployed again after a reset is the next generation.
CREATE TABLE evm_vaults (
    id            bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    chain_id      bigint NOT NULL,
    address       bytea NOT NULL,
    generation    int NOT NULL,
    token         bytea NOT NULL,
    decimals      int NOT NULL,
    genesis_hash  bytea NOT NULL,
    -- The final block at which the bank first saw the vault.
    first_block   bigint NOT NULL,
    first_hash    bytea NOT NULL,
    -- The highest final block that any worker has seen. A node that lacks it is lagging.
    final_block   bigint NOT NULL,
    final_hash    bytea NOT NULL,
    -- The logs have been read up to here.
    scanned_block bigint NOT NULL,
    UNIQUE (chain_id, address, generation)
);

CREATE TABLE evm_tables (
    table_id uuid PRIMARY KEY REFERENCES tables,
    vault_id bigint NOT NULL REFERENCES evm_vaults
);

CREATE TABLE evm_operations (
    kind     text NOT NULL,
    id       uuid NOT NULL,
    -- Rises with each change, so that of two workers who saw the same row only one acts on it.
    revision int NOT NULL,
    outcome  text CHECK (outcome IN ('final', 'cancelled', 'refused')),
    -- The latest nonce that it was signed under.
    sender   bytea,
    nonce    bigint,
    PRIMARY KEY (kind, id),
    CONSTRAINT evm_operations_nonce_with_sender CHECK ((sender IS NULL) = (nonce IS NULL))
);

-- Every transaction that was ever signed, stored before it is sent. The attempts at one nonce
-- differ only in their fees, and any of them may be the one that is mined.
CREATE TABLE evm_transactions (
    vault_id     bigint NOT NULL REFERENCES evm_vaults,
    sender       bytea NOT NULL,
    nonce        bigint NOT NULL,
    attempt      int NOT NULL,
    kind         text NOT NULL,
    operation_id uuid NOT NULL,
    hash         bytea NOT NULL,
    signed       bytea NOT NULL,
    signed_at    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (vault_id, sender, nonce, attempt),
    FOREIGN KEY (kind, operation_id) REFERENCES evm_operations
);

-- The deposits that a player has been told how to pay.
CREATE TABLE evm_invitations (
    id        uuid PRIMARY KEY,
    table_id  uuid NOT NULL REFERENCES evm_tables,
    player_id uuid NOT NULL REFERENCES players,
    wallet    text NOT NULL,
    amount    bigint NOT NULL CHECK (amount > 0),
    -- Its payment is in a final block's logs.
    paid      boolean NOT NULL DEFAULT false,
    -- What the payment is called if it comes after the deposit was cancelled.
    late_id   uuid NOT NULL UNIQUE,
    -- It is in the pool, or has been acknowledged as late.
    concluded boolean NOT NULL DEFAULT false
);
CREATE INDEX evm_invitations_unconcluded ON evm_invitations (id) WHERE paid AND NOT concluded;
