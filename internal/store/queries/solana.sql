-- name: InsertSolanaVault :exec
INSERT INTO solana_vaults (table_id, genesis, custody, units_per_chip) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING;

-- name: SolanaVault :one
SELECT * FROM solana_vaults WHERE table_id = $1;

-- name: SolanaVaultsInUse :many
SELECT * FROM solana_vaults WHERE phase IN ('opening', 'open') AND NOT reset
UNION
SELECT * FROM solana_vaults WHERE table_id = ANY (@table_ids::uuid[])
ORDER BY table_id;

-- name: LockSolanaVault :one
SELECT * FROM solana_vaults WHERE table_id = $1 FOR NO KEY UPDATE;

-- name: SaveSolanaVault :exec
UPDATE solana_vaults SET phase = $2, inactive = $3, pool = $4, late = $5, uninvited = $6, missing = $7 WHERE table_id = $1;

-- name: ResetSolanaVault :exec
UPDATE solana_vaults SET reset = true WHERE table_id = $1;

-- name: NextSolanaVaultToSweep :one
UPDATE solana_vaults SET swept_at = clock_timestamp() WHERE table_id = (
    SELECT v.table_id FROM solana_vaults v
    WHERE v.genesis = @genesis AND v.custody = @custody AND v.swept_at < @before AND NOT v.reset AND v.table_id IN (
        SELECT w.table_id FROM solana_vaults w WHERE w.phase IN ('opening', 'open') AND NOT w.reset
        UNION
        SELECT o.table_id FROM solana_operations o WHERE o.state IN ('waiting', 'pending') AND o.kind IN ('late_payment', 'gather', 'house_share'))
    ORDER BY v.swept_at LIMIT 1)
RETURNING *;

-- name: SolanaClock :one
SELECT clock_timestamp()::timestamptz;

-- name: SolanaOperation :one
SELECT * FROM solana_operations WHERE kind = $1 AND id = $2;

-- name: SolanaOperationSigned :one
SELECT * FROM solana_operations WHERE signature = @signature::text;

-- name: UnsettledSolanaOperations :many
SELECT * FROM solana_operations WHERE table_id = $1 AND state IN ('waiting', 'pending');

-- name: InsertSolanaOperation :exec
INSERT INTO solana_operations (kind, id, table_id, player_id, wallet, units) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING;

-- name: SaveSolanaOperation :exec
INSERT INTO solana_operations (kind, id, table_id, state, effect, signature, signed, signed_slot, last_valid_height)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
ON CONFLICT (kind, id) DO UPDATE SET state = excluded.state, effect = excluded.effect, signature = excluded.signature,
    signed = excluded.signed, signed_slot = excluded.signed_slot, last_valid_height = excluded.last_valid_height;

-- name: SolanaLatePayments :many
SELECT o.id, o.table_id, o.player_id::text AS player_id, (o.units / v.units_per_chip)::bigint AS amount
FROM solana_operations o JOIN solana_vaults v USING (table_id)
WHERE o.kind = 'late_payment' AND o.state = 'final' AND NOT o.acknowledged LIMIT 200;

-- name: AcknowledgeSolanaLatePayment :exec
UPDATE solana_operations SET acknowledged = true WHERE kind = 'late_payment' AND id = $1 AND state = 'final';

-- name: InsertSolanaEntry :exec
INSERT INTO solana_entries (table_id, signature, slot, units, counted_as, sender) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (table_id, signature, sender, counted_as) DO UPDATE SET units = solana_entries.units + excluded.units;

-- name: CreditSolanaBalance :exec
INSERT INTO solana_balances (genesis, custody, owner_id, units) VALUES ($1, $2, $3, $4)
ON CONFLICT (genesis, custody, owner_id) DO UPDATE SET units = solana_balances.units + excluded.units;

-- name: DebitSolanaBalance :execrows
UPDATE solana_balances SET units = units - @units WHERE genesis = @genesis AND custody = @custody AND owner_id = @owner_id AND units >= @units;
