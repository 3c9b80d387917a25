-- +goose Up
-- How far the plain transfers to each vault have been looked for. Amounts are the token's smallest units.
CREATE TABLE evm_transfer_cursors (
    vault_id   bigint PRIMARY KEY REFERENCES evm_vaults,
    -- The logs from the one block to the other are still to be read, if there are any such blocks.
    next_block bigint NOT NULL,
    last_block bigint NOT NULL,
    -- At last_block: the vault's tokens less what it owed, and the length of its list of operations.
    surplus    numeric NOT NULL DEFAULT 0,
    operations bigint NOT NULL DEFAULT 0
);

-- The plain transfers that no return has taken, from any wallet. A large one is stored in pieces.
CREATE TABLE evm_transfers (
    vault_id  bigint NOT NULL REFERENCES evm_vaults,
    id        uuid NOT NULL,
    wallet    text NOT NULL,
    block     bigint NOT NULL,
    log_index bigint NOT NULL,
    piece     int NOT NULL,
    units     numeric NOT NULL CHECK (units > 0),
    PRIMARY KEY (vault_id, id)
);
CREATE INDEX evm_transfers_by_wallet ON evm_transfers (vault_id, wallet, block, log_index, piece);

-- A return takes a wallet's oldest transfers, and has the id of the last of them. So an id in the vault
-- says which transfers have been returned, also to a database that has lost this row.
CREATE TABLE evm_transfer_returns (
    id        uuid PRIMARY KEY,
    vault_id  bigint NOT NULL REFERENCES evm_vaults,
    wallet    text NOT NULL,
    units     numeric NOT NULL,
    -- Whose claim it becomes, at which table, and under which id.
    player_id uuid NOT NULL REFERENCES players,
    table_id  uuid NOT NULL REFERENCES evm_tables,
    late_id   uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
    made_at   timestamptz NOT NULL DEFAULT now(),
    tried_at  timestamptz NOT NULL DEFAULT now(),
    concluded boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX evm_transfer_returns_one_open ON evm_transfer_returns (vault_id, wallet) WHERE NOT concluded;
CREATE INDEX evm_transfer_returns_by_wallet ON evm_transfer_returns (vault_id, wallet, made_at);

CREATE INDEX evm_invitations_by_player ON evm_invitations (player_id);
