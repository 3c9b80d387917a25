-- name: LockSolanaRentGrants :exec
SELECT pg_advisory_xact_lock(hashtext('solana rent grants'), 0);

-- name: InsertSolanaRentGrant :exec
INSERT INTO solana_rent_grants (custody, wallet, operation_id)
SELECT @custody::text, @wallet::text, @operation_id::uuid
WHERE (SELECT count(*) FROM solana_rent_grants g WHERE g.custody = @custody::text AND g.granted_at > now() - interval '1 day') < @in_a_day::int
ON CONFLICT DO NOTHING;

-- name: HasSolanaRentGrant :one
SELECT EXISTS (SELECT FROM solana_rent_grants WHERE custody = $1 AND wallet = $2 AND operation_id = $3);
