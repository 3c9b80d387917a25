-- name: Now :one
SELECT clock_timestamp()::timestamptz;

-- name: SkipStep :exec
-- Takes a step forward of the clock out of the ages by which the reaper acts. Several processes may
-- each do so for one step, which only makes a table younger.
WITH active AS (
    UPDATE tables SET last_activity = least(last_activity + @step::interval, now()) WHERE status <> 'closed'
), stalled AS (
    UPDATE stalls SET since = least(since + @step::interval, now())
)
UPDATE deposit_intents SET created_at = least(created_at + @step::interval, now()) WHERE open;

-- name: UnwindClock :exec
-- Brings back to the present what was stamped before the clock stepped back.
WITH future AS (
    SELECT now() + interval '5 seconds' AS begins
), active AS (
    UPDATE tables SET last_activity = least(last_activity, now()), probed_clean_at = NULL
    WHERE tables.id IN (
        SELECT t.id FROM tables t
        WHERE t.status <> 'closed' AND greatest(t.last_activity, t.probed_clean_at) > (SELECT begins FROM future)
        FOR NO KEY UPDATE SKIP LOCKED)
), deposited AS (
    UPDATE deposit_intents SET created_at = now()
    WHERE deposit_intents.id IN (
        SELECT i.id FROM deposit_intents i WHERE i.open AND i.created_at > (SELECT begins FROM future) FOR NO KEY UPDATE SKIP LOCKED)
), stalled AS (
    UPDATE stalls SET since = now() WHERE since > (SELECT begins FROM future)
), swept AS (
    UPDATE sweeps SET swept_at = now() WHERE swept_at > (SELECT begins FROM future)
)
UPDATE outbox SET due_at = now(), first_due_at = now(), scheduled_at = now()
WHERE outbox.id IN (SELECT o.id FROM outbox o WHERE o.scheduled_at > (SELECT begins FROM future) FOR UPDATE SKIP LOCKED);

-- name: TimeAtTableOf :one
-- The subject is a window or a deposit.
SELECT c.reading FROM table_clocks c
WHERE c.table_id = coalesce((SELECT w.table_id FROM windows w WHERE w.id = @subject_id), (SELECT i.table_id FROM deposit_intents i WHERE i.id = @subject_id));

-- name: MoveDeadlines :exec
WITH moved AS (
    UPDATE windows SET deadline = deadline + @step::interval
    WHERE windows.id IN (
        SELECT w.id FROM windows w JOIN tables t ON t.id = w.table_id
        WHERE w.closed_at IS NULL AND t.gateway_id = @gateway_id::text FOR NO KEY UPDATE OF w SKIP LOCKED)
    RETURNING windows.id, windows.deadline
)
UPDATE outbox SET deadline = moved.deadline FROM moved WHERE outbox.subject_id = moved.id;
