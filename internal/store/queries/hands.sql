-- name: SettleStacks :execrows
-- Matches only seats whose stored stack is the one that the hand began with.
WITH advanced AS (
    UPDATE tables SET next_hand_id = @next_hand_id, last_activity = now()
    WHERE tables.id = @table_id AND tables.next_hand_id = @hand_id AND tables.status = 'open'
    RETURNING tables.id
), results AS (
    SELECT unnest(@seat_ids::uuid[]) AS seat_id, unnest(@start_stacks::bigint[]) AS start_stack,
           unnest(@end_stacks::bigint[]) AS end_stack, unnest(@won::boolean[]) AS won,
           unnest(@timed_out_hands::int[]) AS timed_out_hands
)
UPDATE table_players s
SET chip_balance = r.end_stack, timed_out_hands = r.timed_out_hands, last_checkpoint_at = now(),
    hands_played = s.hands_played + 1, hands_won = s.hands_won + r.won::int
FROM results r, advanced
WHERE s.id = r.seat_id AND s.table_id = advanced.id AND s.chip_balance = r.start_stack;

-- name: InsertHand :exec
WITH hand AS (
    INSERT INTO hands (id, table_id, number, started_at, ended_at, rake, record, names, big_blind_player_id, result_seq, result_hand_seq)
    VALUES (@id, @table_id, @number, @started_at, @ended_at, @rake, @record, @names, @big_blind_player_id, @result_seq, @result_hand_seq)
    RETURNING ordinal
)
INSERT INTO hand_players (hand_ordinal, player_id, seat, profit, acks)
SELECT ordinal, unnest(@player_ids::uuid[]), unnest(@seats::int[]), unnest(@profits::bigint[]), unnest(@acks::text[])
FROM hand;

-- name: LastHand :one
SELECT * FROM hands WHERE table_id = $1 ORDER BY number DESC LIMIT 1;

-- name: RecentAcks :many
SELECT s.id AS seat_id, h.id AS hand_id, recent.acks
FROM table_players s
CROSS JOIN LATERAL (
    SELECT hp.hand_ordinal, hp.acks FROM hand_players hp
    WHERE hp.player_id = s.player_id ORDER BY hp.hand_ordinal DESC LIMIT @hands::bigint
) recent
JOIN hands h ON h.ordinal = recent.hand_ordinal AND h.table_id = s.table_id
WHERE s.table_id = @table_id AND s.state <> 'gone'
ORDER BY h.ordinal;

-- name: HandsOfPlayer :many
SELECT sqlc.embed(h), hp.seat, t.tournament_id
FROM hand_players hp JOIN hands h ON h.ordinal = hp.hand_ordinal JOIN tables t ON t.id = h.table_id
WHERE hp.player_id = @player_id AND hp.hand_ordinal < @before
  AND (sqlc.narg(since)::timestamptz IS NULL OR h.started_at >= sqlc.narg(since))
  AND (sqlc.narg(until)::timestamptz IS NULL OR h.started_at < sqlc.narg(until))
ORDER BY hp.hand_ordinal DESC
LIMIT @max_rows::bigint OFFSET @skip_rows::bigint;
