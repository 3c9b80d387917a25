-- name: AllEVMVaults :many
SELECT * FROM evm_vaults ORDER BY id DESC;

-- name: EVMWalletsOfPlayers :many
SELECT player_id, address FROM wallets WHERE bank = 'evm' AND player_id = ANY (@player_ids::uuid[]);

-- name: UnacceptedEVMInvitations :many
-- Those whose payments may be waiting in a vault, or may have become claims that the books lack.
SELECT i.id, i.wallet FROM evm_invitations i JOIN evm_tables t ON t.table_id = i.table_id
WHERE t.vault_id = $1
  AND NOT EXISTS (SELECT FROM evm_operations o WHERE o.kind = 'deposit' AND o.id = i.id AND o.outcome = 'final');
