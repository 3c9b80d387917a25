-- name: ProbeWrites :exec
-- Changes nothing, but fails wherever every write would.
DELETE FROM stalls WHERE false;

-- name: InsertStall :exec
INSERT INTO stalls AS s (table_id, epoch, revision, error)
SELECT t.id, t.epoch, t.revision, @error FROM tables t
WHERE t.id = @table_id AND t.epoch = coalesce(sqlc.narg(epoch), t.epoch)
ON CONFLICT (table_id) DO UPDATE
SET epoch = excluded.epoch, revision = excluded.revision, error = excluded.error,
    since = CASE WHEN s.epoch = excluded.epoch AND s.revision = excluded.revision THEN s.since ELSE now() END;

-- name: CarryStall :exec
UPDATE stalls SET epoch = @epoch WHERE table_id = @table_id AND epoch + 1 = @epoch;

-- name: EndStall :exec
DELETE FROM stalls WHERE table_id = @table_id AND epoch = @epoch;

-- name: ForgetEndedTroubles :exec
-- A workflow that is still failing does so again within minutes.
WITH quiet AS (
    DELETE FROM failing_workflows WHERE failed_at < now() - interval '10 minutes'
)
DELETE FROM stalls WHERE table_id NOT IN (SELECT s.table_id FROM stuck_tables s);

-- name: StuckTables :many
SELECT * FROM stuck_tables ORDER BY since, table_id LIMIT @max_rows::bigint;

-- name: StuckAmong :many
SELECT table_id FROM stuck_tables WHERE table_id = ANY(@table_ids::uuid[]);

-- name: CountFailure :one
INSERT INTO failing_workflows AS f (workflow_id, activity, error) VALUES (@workflow_id, @activity, @error)
ON CONFLICT (workflow_id) DO UPDATE SET activity = excluded.activity, error = excluded.error, failures = f.failures + 1, failed_at = now()
RETURNING failures;

-- name: ForgetFailures :exec
DELETE FROM failing_workflows WHERE workflow_id = $1;

-- name: FailuresOf :one
SELECT coalesce(max(failures), 0)::int FROM failing_workflows WHERE workflow_id = $1;

-- name: StuckWorkflows :many
SELECT workflow_id, activity, error, failures, since FROM failing_workflows
WHERE failures >= @stuck_after ORDER BY since, workflow_id LIMIT @max_rows::bigint;

-- name: Delays :one
-- A frozen table's payments wait on purpose, and have that table's alert.
SELECT (SELECT count(*) FROM stuck_tables) AS stuck_tables,
       (SELECT count(*) FROM failing_workflows f WHERE f.failures >= @stuck_after) AS stuck_workflows,
       (SELECT coalesce(extract(epoch FROM now() - min(swept_at)), 0) FROM sweeps)::float8 AS oldest_sweep_seconds,
       (SELECT coalesce(extract(epoch FROM now() - min(p.created_at)), 0)
        FROM (SELECT c.table_id, c.created_at FROM cash_outs c WHERE c.status = 'open'
              UNION ALL
              SELECT i.table_id, i.created_at FROM deposit_intents i WHERE i.open) p
        JOIN tables t ON t.id = p.table_id WHERE t.status <> 'frozen')::float8 AS oldest_payment_seconds,
       (SELECT count(*) FROM open_windows w JOIN table_clocks c ON c.table_id = w.table_id
        WHERE w.deadline < c.reading - interval '5 seconds') AS overdue_windows;

-- name: LockHouseOperation :exec
SELECT pg_advisory_xact_lock(hashtext(@kind::text), hashtext(@id::text));

-- name: InsertHouseCancellation :exec
INSERT INTO house_cancellations (kind, id) VALUES ($1, $2);
