-- name: InsertHold :exec
INSERT INTO holds (id, table_id, owed, pool, rake)
VALUES (@id, @table_id, @owed, @pool, least(@pool, (SELECT r.amount FROM rake_allowances r WHERE r.table_id = @table_id)));

-- name: Holds :many
SELECT * FROM holds
WHERE sqlc.narg(id)::uuid IS NULL OR id = sqlc.narg(id)
ORDER BY status = 'resolved', opened_at DESC
LIMIT @max_rows::bigint OFFSET @skip_rows::bigint;

-- name: HoldShares :many
SELECT s.player_id, p.name, s.amount FROM hold_shares s JOIN players p ON p.id = s.player_id WHERE s.hold_id = $1 ORDER BY p.name;

-- name: BeginResolving :execrows
UPDATE holds SET status = 'resolving', resolved_by = @who::text, resolution = @why::text
WHERE id = @id AND status = 'needs_reconciliation';

-- name: FormerPlayer :one
SELECT p.id, p.name FROM players p
WHERE (p.id::text = @player::text OR lower(p.name) = lower(@player))
  AND (EXISTS (SELECT FROM table_players s WHERE s.player_id = p.id AND s.table_id = @table_id)
       OR EXISTS (SELECT FROM folded_transfers f WHERE f.kind = 'pool' AND f.owner_id = @table_id AND f.player_id = p.id));

-- name: InsertHoldShare :exec
INSERT INTO hold_shares (hold_id, player_id, amount) VALUES ($1, $2, $3);

-- name: FinishResolving :execrows
UPDATE holds SET status = 'resolved', resolved_at = now() WHERE id = $1 AND status = 'resolving';

-- name: ReleaseHeldClaims :exec
-- A held claim keeps its id at its new amount. One that the split leaves out is withdrawn.
WITH withdrawn AS (
    DELETE FROM claims c WHERE c.hold_id = @hold_id::uuid AND c.status = 'held'
      AND NOT EXISTS (SELECT FROM hold_shares s WHERE s.hold_id = c.hold_id AND s.player_id = c.player_id)
)
INSERT INTO claims (id, table_id, player_id, amount, source, hold_id)
SELECT coalesce(held.id, gen_random_uuid()), h.table_id, s.player_id, s.amount, 'escape', h.id
FROM hold_shares s
JOIN holds h ON h.id = s.hold_id
LEFT JOIN claims held ON held.hold_id = s.hold_id AND held.player_id = s.player_id
WHERE s.hold_id = @hold_id
ON CONFLICT (id) DO UPDATE SET status = 'claimable', amount = excluded.amount;
