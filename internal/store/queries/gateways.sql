-- name: RegisterGateway :exec
INSERT INTO gateways (id, incarnation, internal_url, leased_until) VALUES (@id, @incarnation, @internal_url, now() + @lease::interval)
ON CONFLICT (id) DO UPDATE
SET incarnation = excluded.incarnation, internal_url = excluded.internal_url, leased_until = excluded.leased_until;

-- name: RenewLease :execrows
UPDATE gateways SET leased_until = now() + @lease::interval WHERE id = @id AND incarnation = @incarnation;

-- name: LockLease :one
-- The lock makes a takeover and a renewal happen one after the other.
SELECT incarnation, leased_until > clock_timestamp() AS live FROM gateways WHERE id = $1 FOR SHARE;

-- name: OwnedTables :many
SELECT id, epoch FROM tables WHERE gateway_id = @gateway_id::text AND status <> 'closed';

-- name: UnattendedTables :many
SELECT t.id
FROM tables t LEFT JOIN gateways g ON g.id = t.gateway_id
WHERE t.status <> 'closed' AND t.game_type = 'poker'
  AND (g.id IS NULL OR (@with_lapsed::boolean AND g.leased_until < now()));

-- name: GatewayURL :one
-- The table's owner if it is alive, and otherwise whichever gateway is.
SELECT g.internal_url FROM gateways g
ORDER BY g.leased_until > now() DESC,
         g.id IS NOT DISTINCT FROM (SELECT t.gateway_id FROM tables t WHERE t.id = sqlc.narg(table_id)) DESC,
         g.leased_until DESC
LIMIT 1;
