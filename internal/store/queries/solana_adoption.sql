-- name: SolanaTablesToSurvey :many
-- A table has no vault's row until the bank first touches it.
SELECT t.id FROM tables t LEFT JOIN solana_vaults v ON v.table_id = t.id
WHERE t.bank = 'solana' AND (v.table_id IS NULL OR v.genesis = @genesis AND v.custody = @custody AND NOT v.reset)
  AND (t.reconciled_at IS NULL OR v.phase IN ('opening', 'open')
       OR t.id::text IN (SELECT u.account FROM solana_unknown u)
       OR t.id IN (SELECT s.table_id FROM solana_strays s WHERE s.in_custody > 0)
       OR t.id IN (SELECT o.table_id FROM solana_operations o WHERE o.kind = 'late_payment' AND o.state = 'final' AND NOT o.acknowledged))
ORDER BY t.id;

-- name: SolanaUnknown :many
SELECT * FROM solana_unknown WHERE account = $1 ORDER BY slot, signature, memo;

-- name: SolanaLooseEntries :many
-- The newest come first. Those of a player include the ones that have since gone to custody.
SELECT e.signature, e.slot, e.units, e.sender, p.player_id, coalesce(w.address, e.sender)::text AS wallet,
       (e.counted_as = 'uninvited')::boolean AS uninvited,
       (h.deposit_id IS NOT NULL)::boolean AS referenced,
       (h.deposit_id IS NOT NULL AND t.made_in IS NULL
        AND NOT EXISTS (SELECT FROM solana_operations o WHERE o.kind = 'deposit' AND o.id = h.deposit_id))::boolean AS maybe_lost
FROM solana_entries e
JOIN tables t ON t.id = e.table_id
LEFT JOIN solana_history h ON h.account = e.table_id::text AND h.signature = e.signature
LEFT JOIN solana_payers p ON p.address = e.sender
LEFT JOIN wallets w ON w.player_id = p.player_id AND w.bank = 'solana'
WHERE e.table_id = $1 AND e.counted_as IN ('late', 'returned', 'uninvited')
ORDER BY e.slot DESC, e.signature, e.sender;

-- name: SolanaStraysInCustody :many
SELECT s.table_id, s.player_id, w.address AS wallet, s.in_custody, v.units_per_chip
FROM solana_strays s JOIN solana_vaults v USING (table_id) JOIN wallets w ON w.player_id = s.player_id AND w.bank = 'solana'
WHERE v.genesis = $1 AND v.custody = $2 AND s.in_custody > 0
ORDER BY s.table_id, s.player_id;

-- name: UnclaimedSolanaLatePayments :many
SELECT o.id, o.table_id, w.address AS wallet, o.units
FROM solana_operations o JOIN solana_vaults v USING (table_id) JOIN wallets w ON w.player_id = o.player_id AND w.bank = 'solana'
WHERE o.kind = 'late_payment' AND o.state = 'final' AND NOT o.acknowledged AND v.genesis = $1 AND v.custody = $2
  AND NOT EXISTS (SELECT FROM claims c WHERE c.id = o.id)
ORDER BY o.id;

-- name: SolanaWalletsStarting :many
SELECT DISTINCT address FROM solana_payers WHERE starts_with(address, @prefix::text);

-- name: AdoptSolanaOperation :exec
INSERT INTO solana_operations AS o (kind, id, table_id, state, wallet, units, acknowledged) VALUES ($1, $2, $3, $4, $5, $6, true)
ON CONFLICT (kind, id) DO UPDATE SET state = excluded.state, acknowledged = true WHERE o.state <> 'final';

-- name: CancelSolanaOperation :exec
INSERT INTO solana_operations AS o (kind, id, table_id, state) VALUES ($1, $2, $3, 'cancelled')
ON CONFLICT (kind, id) DO UPDATE SET state = 'cancelled' WHERE o.state = 'waiting';

-- name: DropSolanaStraysInVault :exec
WITH called_off AS (
    UPDATE solana_operations o SET state = 'cancelled' WHERE o.table_id = $1 AND o.kind IN ('gather', 'late_payment') AND o.state = 'waiting'
)
UPDATE solana_strays s SET in_vault = 0 WHERE s.table_id = $1;

-- name: ForgetSolanaUnknown :exec
DELETE FROM solana_unknown WHERE account = $1;

-- name: TableOfSolanaPayment :one
SELECT c.table_id FROM claims c WHERE c.payment_id = @id::uuid
UNION
SELECT h.table_id FROM holds h WHERE h.id = @id::uuid;
