-- name: MoveEVMCursors :execrows
UPDATE evm_vaults SET followed_deposits = @to_deposits, followed_operations = @to_operations
WHERE id = @id AND followed_deposits = @from_deposits AND followed_operations = @from_operations;

-- name: EVMCursors :one
SELECT followed_deposits AS deposits, followed_operations AS operations FROM evm_vaults WHERE id = $1;

-- name: InvitedEVMDeposits :many
SELECT id FROM evm_invitations WHERE id = ANY(@ids::uuid[]);

-- name: NoteEVMInvitationsPaid :exec
UPDATE evm_invitations SET paid = true WHERE id = ANY(@ids::uuid[]);

-- name: IsEVMInvitationPaid :one
SELECT EXISTS (SELECT FROM evm_invitations WHERE id = $1 AND paid);

-- name: EVMEffects :many
-- What is done with a deposit has the table and the amount of its invitation.
SELECT o.kind, o.id,
    coalesce(o.table_id::text, i.table_id::text, '')::text AS table_id,
    coalesce(o.units, (i.amount::numeric * t.units_per_chip)::text, '')::text AS units
FROM (SELECT unnest(@kinds::text[]) AS kind, unnest(@ids::uuid[]) AS id) asked
JOIN evm_operations o ON o.kind = asked.kind AND o.id = asked.id
LEFT JOIN evm_invitations i ON i.id = o.id AND o.kind IN ('deposit', 'return_deposit')
LEFT JOIN tables t ON t.id = i.table_id
WHERE CASE
    WHEN o.nonce IS NULL THEN o.outcome = 'final'
    ELSE coalesce(o.outcome, 'final') = 'final' AND (o.units IS NOT NULL OR o.kind IN ('deposit', 'return_deposit'))
END;

-- name: FinishEVMOperations :exec
UPDATE evm_operations o SET outcome = 'final', revision = o.revision + 1
FROM (SELECT unnest(@kinds::text[]) AS kind, unnest(@ids::uuid[]) AS id) done
WHERE o.kind = done.kind AND o.id = done.id AND o.outcome IS NULL;

-- name: InsertEVMUnknownEntry :exec
INSERT INTO evm_unknown_entries (vault_id, list, position, entry_id, table_id) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT DO NOTHING;

-- name: ForgetEVMUnknownEntries :exec
DELETE FROM evm_unknown_entries WHERE vault_id = $1;

-- name: EVMTablesWithUnknownEntries :many
SELECT DISTINCT e.table_id FROM evm_unknown_entries e JOIN evm_vaults v ON v.id = e.vault_id
WHERE v.id = $1
  AND (e.list = 'deposits' AND e.position >= v.adopted_deposits OR e.list = 'operations' AND e.position >= v.adopted_operations);

-- name: IsEVMOperationUnknown :one
SELECT EXISTS (
    SELECT FROM evm_unknown_entries e JOIN evm_vaults v ON v.id = e.vault_id
    WHERE v.id = @vault_id AND e.list = 'operations' AND e.position >= v.adopted_operations AND e.entry_id = @entry_id
);

-- name: AdoptEVMLists :exec
UPDATE evm_vaults
SET adopted_deposits = greatest(adopted_deposits, @deposits::bigint), adopted_operations = greatest(adopted_operations, @operations::bigint)
WHERE id = @vault_id;

-- name: EVMKnownNonces :one
SELECT coalesce(max(below), 0)::bigint FROM evm_known_nonces WHERE vault_id = $1 AND sender = $2;

-- name: FirstUnknownEVMNonce :one
-- A filler takes the place of a transaction that is unknown, and that one may have been mined instead.
SELECT coalesce(min(n), sqlc.arg(mined)::bigint)::bigint FROM generate_series(sqlc.arg(known)::bigint, sqlc.arg(mined)::bigint - 1) n
WHERE NOT EXISTS (
    SELECT FROM evm_vaults v JOIN evm_transactions t ON t.vault_id = v.id
    WHERE v.history = @history AND t.sender = @sender AND t.nonce = n AND t.kind <> 'filler'
);

-- name: RaiseEVMKnownNonces :exec
INSERT INTO evm_known_nonces AS k (vault_id, sender, below) VALUES (@vault_id, @sender, @below)
ON CONFLICT (vault_id, sender) DO UPDATE SET below = greatest(k.below, excluded.below);
