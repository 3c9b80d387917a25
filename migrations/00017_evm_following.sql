-- +goose Up
ALTER TABLE evm_vaults
    -- Which contract it is. Every vault stored so far is of the first.
    ADD COLUMN version int NOT NULL DEFAULT 1,
    -- The same for all the vaults on one history of a chain, which share a key's nonces.
    ADD COLUMN history uuid NOT NULL DEFAULT gen_random_uuid();

-- Where a chain has been reset under one first block, there is no telling which vaults go together.
UPDATE evm_vaults v SET history = shared.history
FROM (
    SELECT chain_id, genesis_hash, gen_random_uuid() AS history FROM evm_vaults
    GROUP BY chain_id, genesis_hash HAVING max(generation) = 0
) shared
WHERE shared.chain_id = v.chain_id AND shared.genesis_hash = v.genesis_hash;

-- A vault of the second version lists every deposit that was paid and every operation that was done.
ALTER TABLE evm_vaults
    DROP COLUMN scanned_block,
    -- How many final entries of each list have been compared with this database.
    ADD COLUMN followed_deposits bigint NOT NULL DEFAULT 0,
    ADD COLUMN followed_operations bigint NOT NULL DEFAULT 0,
    -- How many of each a restore has dealt with.
    ADD COLUMN adopted_deposits bigint NOT NULL DEFAULT 0,
    ADD COLUMN adopted_operations bigint NOT NULL DEFAULT 0;

-- The final entries that this database neither invited nor signed. Until a restore has adopted one,
-- the chain is ahead at its table.
CREATE TABLE evm_unknown_entries (
    vault_id bigint NOT NULL REFERENCES evm_vaults,
    list     text NOT NULL CHECK (list IN ('deposits', 'operations')),
    position bigint NOT NULL,
    -- The vault's id for the deposit or the operation.
    entry_id bytea NOT NULL,
    -- The database may never have had this table. It is all zeros for the payment of a claim.
    table_id uuid NOT NULL,
    PRIMARY KEY (vault_id, list, position)
);

ALTER TABLE evm_operations
    -- The latest block when it was last signed.
    ADD COLUMN signed_block bigint NOT NULL DEFAULT 0,
    -- What the vault will list for it, if the call that was signed says. The units are in decimal.
    ADD COLUMN table_id uuid,
    ADD COLUMN units text;

-- A vault of the first version has no lists, so there only a key's nonces show that the chain is ahead.
-- Those below this one are accounted for.
CREATE TABLE evm_known_nonces (
    vault_id bigint NOT NULL REFERENCES evm_vaults,
    sender   bytea NOT NULL,
    below    bigint NOT NULL,
    PRIMARY KEY (vault_id, sender)
);
INSERT INTO evm_known_nonces
SELECT v.id, t.sender, max(t.nonce) + 1
FROM evm_vaults v JOIN evm_vaults sharing USING (history) JOIN evm_transactions t ON t.vault_id = sharing.id
GROUP BY v.id, t.sender;
