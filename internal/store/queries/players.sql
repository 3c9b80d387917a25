-- name: InsertPlayer :exec
INSERT INTO players (id, name, email, wallet_address, key_hash, house) VALUES ($1, $2, $3, $4, $5, $6);

-- name: PlayerByKey :one
SELECT * FROM players WHERE key_hash = $1;

-- name: UpdateProfile :one
UPDATE players
SET name = coalesce(sqlc.narg(name), name),
    wallet_address = nullif(coalesce(sqlc.narg(wallet_address), wallet_address), '')
WHERE id = @id
RETURNING *;

-- name: SetKeyHash :exec
UPDATE players SET key_hash = $2 WHERE id = $1;

-- name: SetAutoRebuy :exec
UPDATE players SET auto_rebuy = $2 WHERE id = $1;

-- name: CountGrant :one
UPDATE players SET grants = grants + 1, granted_chips = granted_chips + @chips WHERE id = @id RETURNING grants;

-- name: CurrentSeason :one
SELECT seasons.*, (SELECT count(*) FROM players) AS players FROM seasons ORDER BY number DESC LIMIT 1;

-- name: Standings :many
WITH totals AS (
    SELECT p.id, p.name, p.grants, p.created_at, h.bankroll, h.at_table,
           (h.bankroll + h.at_table + h.elsewhere - p.granted_chips)::bigint AS score,
           (p.hands_played + coalesce(s.hands_played, 0))::bigint AS hands_played,
           (p.hands_won + coalesce(s.hands_won, 0))::bigint AS hands_won
    FROM players p
    JOIN house_holdings h ON h.player_id = p.id
    LEFT JOIN table_players s ON s.player_id = p.id AND s.state <> 'gone'
), ranked AS (
    SELECT totals.*, row_number() OVER (ORDER BY
        CASE @sort_by::text
            WHEN 'hands_played' THEN totals.hands_played
            WHEN 'win_rate' THEN totals.hands_won::numeric / greatest(totals.hands_played, 1)
        END DESC, totals.score DESC, totals.created_at, totals.id) AS rank
    FROM totals
    WHERE totals.hands_played >= @min_hands::bigint
)
SELECT name, grants, bankroll, at_table, score, hands_played, hands_won, rank
FROM ranked
WHERE sqlc.narg(player_id)::uuid IS NULL OR id = sqlc.narg(player_id)
ORDER BY rank
LIMIT @max_rows::bigint OFFSET @skip_rows::bigint;
