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
