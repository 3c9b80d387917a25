-- name: EVMTablesToSurvey :many
SELECT e.table_id, e.sequence, t.units_per_chip,
       ARRAY(SELECT h.id FROM holds h WHERE h.table_id = e.table_id AND h.status <> 'resolved')::uuid[] AS hold_ids,
       EXISTS (SELECT FROM escapes x WHERE x.table_id = e.table_id AND (x.finished_at IS NOT NULL OR x.disposition = 'hold')) AS escaped
FROM evm_tables e JOIN tables t ON t.id = e.table_id
WHERE e.vault_id = @vault_id AND (t.reconciled_at IS NULL OR t.id = ANY(@named::uuid[])
    OR t.id IN (SELECT h.table_id FROM holds h WHERE h.status <> 'resolved')
    OR t.id IN (SELECT c.table_id FROM claims c WHERE c.status = 'claimable'));

-- name: EVMLastResults :many
SELECT a.wallet, a.result, a.changed_in FROM evm_accounts a WHERE a.table_id = $1;

-- name: TablesOutsideEVMVault :many
SELECT t.id FROM tables t LEFT JOIN evm_tables e ON e.table_id = t.id
WHERE t.id = ANY(@ids::uuid[]) AND (t.bank <> 'evm' OR e.vault_id <> @vault_id);

-- name: EVMClaimants :many
-- The wallets with a claim in the books, and those with a returned payment that may have none yet.
SELECT w.address FROM claims c
JOIN evm_tables e ON e.table_id = c.table_id AND e.vault_id = @vault_id
JOIN wallets w ON w.player_id = c.player_id AND w.bank = 'evm'
WHERE c.status <> 'paid'
UNION
SELECT i.wallet FROM evm_invitations i
JOIN evm_tables e ON e.table_id = i.table_id AND e.vault_id = @vault_id
JOIN evm_operations o ON o.kind = 'return_deposit' AND o.id = i.id AND o.outcome = 'final'
WHERE NOT i.concluded
UNION
SELECT w.address FROM open_operations o
JOIN evm_tables e ON e.table_id = o.table_id AND e.vault_id = @vault_id
JOIN wallets w ON w.player_id = o.player_id AND w.bank = 'evm';

-- name: FirstUnadoptedEVMEntries :one
-- Where each of a vault's lists must be read from, and whether a worker has found anything unknown there.
SELECT least(v.followed_deposits, min(e.position) FILTER (WHERE e.list = 'deposits'))::bigint AS deposits,
       least(v.followed_operations, min(e.position) FILTER (WHERE e.list = 'operations'))::bigint AS operations,
       (count(e.position) > 0)::boolean AS found
FROM evm_vaults v
LEFT JOIN evm_unknown_entries e ON e.vault_id = v.id AND e.position >= CASE e.list WHEN 'deposits' THEN v.adopted_deposits ELSE v.adopted_operations END
WHERE v.id = $1 GROUP BY v.id;

-- name: FinalEVMOperations :many
SELECT o.kind, o.id FROM (SELECT unnest(@kinds::text[]) AS kind, unnest(@ids::uuid[]) AS id) asked
JOIN evm_operations o ON o.kind = asked.kind AND o.id = asked.id AND o.outcome = 'final';

-- name: FinalEVMOperationsIn :many
SELECT DISTINCT o.kind, o.id FROM evm_transactions t JOIN evm_operations o ON o.kind = t.kind AND o.id = t.operation_id
WHERE t.vault_id = $1 AND o.outcome = 'final' AND o.kind <> 'filler';

-- name: LastEVMSender :one
SELECT coalesce((SELECT t.sender FROM evm_transactions t WHERE t.vault_id = $1 ORDER BY t.signed_at DESC LIMIT 1), '')::bytea;

-- name: AdoptEVMOperations :exec
-- What this database signed under such an id, or called off, is not what happened.
INSERT INTO evm_operations AS o (kind, id, revision, outcome)
SELECT unnest(@kinds::text[]), unnest(@ids::uuid[]), 1, 'final'
ON CONFLICT (kind, id) DO UPDATE SET revision = o.revision + 1, outcome = 'final', table_id = NULL, units = NULL, sender = NULL, nonce = NULL;

-- name: CancelEVMOperation :exec
INSERT INTO evm_operations AS o (kind, id, revision, outcome) VALUES ($1, $2, 1, 'cancelled')
ON CONFLICT (kind, id) DO UPDATE SET revision = o.revision + 1, outcome = 'cancelled' WHERE o.outcome IS NULL;

-- name: BindSurveyedEVMTables :exec
INSERT INTO evm_tables (table_id, vault_id) SELECT t.id, @vault_id FROM tables t WHERE t.id = ANY(@ids::uuid[]) ON CONFLICT DO NOTHING;

-- name: ConcludeReturnedEVMInvitations :exec
UPDATE evm_invitations i SET concluded = true FROM evm_tables e, evm_operations o
WHERE NOT i.concluded AND e.table_id = i.table_id AND e.vault_id = $1 AND o.kind = 'return_deposit' AND o.id = i.id AND o.outcome = 'final';

-- name: InsertPaidEVMInvitation :exec
INSERT INTO evm_invitations (id, table_id, player_id, wallet, amount, paid, late_id) VALUES ($1, $2, $3, $4, $5, true, gen_random_uuid())
ON CONFLICT (id) DO NOTHING;

-- name: AdoptEVMSequence :one
-- The rake is all that the books have taken, as it is in any snapshot that agrees with them.
UPDATE evm_tables e
SET sequence = greatest(e.sequence, sqlc.arg(recorded)::bigint) + (sqlc.arg(changed)::boolean)::int,
    rake = coalesce((SELECT r.amount FROM rake_totals r WHERE r.table_id = e.table_id), 0)
WHERE e.table_id = @table_id
RETURNING e.sequence;

-- name: AdoptEVMAccount :exec
INSERT INTO evm_accounts AS a (table_id, wallet, paid_in, result, changed_in)
VALUES (@table_id, @wallet, coalesce(sqlc.narg(paid_in)::bigint, 0), @result, @changed_in)
ON CONFLICT (table_id, wallet) DO UPDATE SET paid_in = coalesce(sqlc.narg(paid_in), a.paid_in), result = excluded.result, changed_in = excluded.changed_in;
