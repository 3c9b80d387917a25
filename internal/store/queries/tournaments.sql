-- name: InsertTournament :exec
INSERT INTO tournaments (id, name, host_id, buy_in, starting_stack, seats, entrants, starts_at, levels, payouts)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: CountHostedTournaments :one
SELECT count(*) FROM tournaments WHERE host_id = $1 AND state IN ('registering', 'running');

-- name: TournamentByID :one
SELECT * FROM tournaments WHERE id = $1;

-- name: LockTournament :one
SELECT * FROM tournaments WHERE id = $1 FOR NO KEY UPDATE;

-- name: LockTournamentOfTable :one
SELECT * FROM tournaments WHERE tournaments.id = (SELECT t.tournament_id FROM tables t WHERE t.id = $1) FOR NO KEY UPDATE;

-- name: ListTournaments :many
SELECT * FROM (
    SELECT * FROM tournaments WHERE state IN ('registering', 'running')
    UNION ALL
    (SELECT * FROM tournaments WHERE state IN ('finished', 'cancelled') ORDER BY created_at DESC LIMIT sqlc.arg(max_rows)::bigint + sqlc.arg(skip_rows)::bigint)
) t
ORDER BY t.state IN ('finished', 'cancelled'), t.created_at DESC LIMIT @max_rows::bigint OFFSET @skip_rows::bigint;

-- name: SaveTournament :exec
UPDATE tournaments
SET state = $2, cancel_reason = $3, registered = $4, players_left = $5, prizes = $6, level = $7, level_ends_at = $8,
    paused_at = $9, heats = $10, round = $11
WHERE id = $1;

-- name: CloseEntries :exec
UPDATE tournaments SET entrants = registered WHERE id = $1;

-- name: Now :one
SELECT clock_timestamp()::timestamptz;

-- name: InsertEntry :exec
INSERT INTO tournament_entries (id, tournament_id, player_id) VALUES ($1, $2, $3);

-- name: DeleteEntry :one
DELETE FROM tournament_entries WHERE tournament_id = $1 AND player_id = $2 RETURNING id;

-- name: LiveEntry :one
SELECT tournament_id FROM tournament_entries WHERE player_id = $1 AND live;

-- name: EntriesOf :many
-- In the order of elimination, with those still in last.
SELECT sqlc.embed(e), p.name, s.table_id, coalesce(s.chip_balance, 0)::bigint AS stack
FROM tournament_entries e
JOIN players p ON p.id = e.player_id
LEFT JOIN table_players s ON e.live AND s.player_id = e.player_id AND s.state <> 'gone'
WHERE e.tournament_id = $1
ORDER BY e.elimination_order NULLS LAST, s.chip_balance, p.name DESC;

-- name: SettleEntry :exec
UPDATE tournament_entries SET live = false, paid = $2 WHERE id = $1;

-- name: EndTournamentAtTables :exec
UPDATE tables SET tournament_state = @state::text WHERE tournament_id = @tournament_id::uuid;

-- name: InsertWake :exec
INSERT INTO outbox (action, kind, subject_id, workflow_id, deadline, due_at, trace)
VALUES ('wake', @kind, @subject_id, @workflow_id, now(), now(), @trace);
