-- name: IdleTables :many
SELECT id, kind, status, last_activity, probed_clean_at, funded FROM reapable_tables
WHERE id > @after AND (last_activity < @idle_before OR status = 'frozen')
ORDER BY id LIMIT @max_rows::bigint;

-- name: StillIdle :one
SELECT EXISTS (SELECT FROM reapable_tables WHERE id = @id AND last_activity < @idle_before AND funded = @funded);

-- name: RememberClean :exec
UPDATE tables SET probed_clean_at = @at::timestamptz WHERE id = @id;

-- name: UnreconciledTables :many
-- A table whose money is still moving is left until it has settled.
SELECT t.id FROM tables t
WHERE t.status = 'closed' AND t.reconciled_at IS NULL AND t.id > @after
  AND NOT EXISTS (SELECT FROM escapes e WHERE e.table_id = t.id AND e.finished_at IS NULL)
  AND NOT EXISTS (SELECT FROM deposit_intents i WHERE i.table_id = t.id AND i.open AND i.created_at > now() - interval '1 hour')
ORDER BY t.id LIMIT @max_rows::bigint;

-- name: TakeAllRake :exec
UPDATE tables t SET rake_taken = (SELECT coalesce(sum(r.amount), 0) FROM house_rows r WHERE r.table_id = t.id), stranded = 0
WHERE t.id = $1;

-- name: MarkStranded :exec
UPDATE tables SET stranded = $2 WHERE id = $1;

-- name: MarkReconciled :exec
UPDATE tables SET reconciled_at = now(), stranded = 0 WHERE id = $1;
