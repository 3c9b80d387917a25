-- name: ClaimOutbox :many
-- Claiming only postpones the rows, so no lock is held while Temporal is called, and a relay
-- that dies leaves them due again.
UPDATE outbox SET attempts = attempts + 1, due_at = now() + @retry_after::interval
WHERE id IN (SELECT id FROM outbox WHERE due_at <= now() ORDER BY due_at LIMIT @max_rows::bigint FOR UPDATE SKIP LOCKED)
RETURNING *;

-- name: DeleteOutbox :exec
DELETE FROM outbox WHERE id = ANY(@ids::bigint[]);

-- name: UnfinishedWork :many
-- Leaves out what a relay is about to start anyway.
SELECT DISTINCT ON (w.workflow_id) w.workflow_id, w.kind, w.id AS subject_id, w.deadline
FROM windows w
WHERE w.closed_at IS NULL
  AND NOT EXISTS (SELECT FROM outbox o WHERE o.subject_id = w.id AND o.due_at > now() AND o.attempts = 0)
ORDER BY w.workflow_id, w.deadline;
