-- name: EVMVaults :many
SELECT * FROM evm_vaults WHERE chain_id = $1 ORDER BY id DESC;

-- name: InsertEVMVault :exec
INSERT INTO evm_vaults (chain_id, address, generation, version, history, token, decimals, genesis_hash, first_block, first_hash, final_block, final_hash)
VALUES (@chain_id, @address, @generation, @version, @history, @token, @decimals, @genesis_hash, @block, @hash, @block, @hash)
ON CONFLICT DO NOTHING;

-- name: EVMVaultOf :one
SELECT v.* FROM evm_vaults v JOIN evm_tables t ON t.vault_id = v.id WHERE t.table_id = $1;

-- name: EVMVaultsOfTables :many
SELECT table_id, vault_id FROM evm_tables WHERE table_id = ANY(@table_ids::uuid[]);

-- name: BindEVMTable :exec
INSERT INTO evm_tables (table_id, vault_id) VALUES ($1, $2) ON CONFLICT DO NOTHING;

-- name: RaiseEVMFinalBlock :exec
UPDATE evm_vaults SET final_block = @block, final_hash = @hash WHERE id = @id AND final_block < @block;

-- name: RewindEVMVault :execrows
UPDATE evm_vaults
SET final_block = @block, final_hash = @hash, followed_deposits = 0, followed_operations = 0, adopted_deposits = 0, adopted_operations = 0
WHERE id = @id AND final_hash = @lost_hash;

-- name: LockEVMHistory :exec
SELECT FROM evm_vaults WHERE history = $1 ORDER BY id LIMIT 1 FOR NO KEY UPDATE;

-- name: EVMOperation :one
SELECT * FROM evm_operations WHERE kind = $1 AND id = $2;

-- name: ReviseEVMOperation :execrows
INSERT INTO evm_operations AS o (kind, id, revision, outcome, sender, nonce, signed_block, table_id, units)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
ON CONFLICT (kind, id) DO UPDATE
SET revision = excluded.revision, outcome = excluded.outcome, sender = excluded.sender, nonce = excluded.nonce,
    signed_block = excluded.signed_block, table_id = excluded.table_id, units = excluded.units
WHERE o.revision + 1 = excluded.revision AND o.outcome IS NULL;

-- name: NextEVMNonce :one
SELECT coalesce(max((SELECT max(t.nonce) FROM evm_transactions t WHERE t.vault_id = v.id AND t.sender = @sender)) + 1, 0)::bigint
FROM evm_vaults v WHERE v.history = @history;

-- name: InsertEVMTransaction :execrows
INSERT INTO evm_transactions (vault_id, sender, nonce, attempt, kind, operation_id, hash, signed)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING;

-- name: LastEVMTransaction :one
SELECT sqlc.embed(t), (now() - t.signed_at)::interval AS age, (coalesce(o.outcome, 'final') <> 'final')::boolean AS called_off
FROM evm_transactions t
JOIN evm_vaults v ON v.id = t.vault_id
JOIN evm_operations o ON o.kind = t.kind AND o.id = t.operation_id
WHERE v.history = $1 AND t.sender = $2 AND t.nonce = $3 ORDER BY t.attempt DESC, t.signed_at DESC LIMIT 1;

-- name: EVMAttempts :many
SELECT hash FROM evm_transactions WHERE vault_id = $1 AND sender = $2 AND nonce = $3;
