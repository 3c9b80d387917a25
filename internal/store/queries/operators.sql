-- name: GameSettings :one
SELECT coalesce((SELECT settings FROM game_settings WHERE game_type = 'global'), '{}')::jsonb;

-- name: MergeGameSettings :exec
INSERT INTO game_settings (game_type, settings) VALUES ('global', jsonb_strip_nulls(@changes::jsonb))
ON CONFLICT (game_type) DO UPDATE SET settings = jsonb_strip_nulls(game_settings.settings || @changes);

-- name: BeginOperatorAction :one
INSERT INTO operator_actions (who, what, why) VALUES ($1, $2, $3) RETURNING id;

-- name: HandOverOperatorAction :one
UPDATE operator_actions SET ticket = gen_random_uuid() WHERE id = $1 RETURNING ticket::text;

-- name: TakeOverOperatorAction :one
UPDATE operator_actions SET ticket = NULL WHERE ticket = @ticket::uuid RETURNING at, who, what, why, result;

-- name: EndOperatorAction :exec
UPDATE operator_actions SET result = @result::int, ticket = NULL WHERE id = @id;

-- name: OperatorActions :many
SELECT at, who, what, why, result FROM operator_actions ORDER BY id DESC LIMIT @max_rows::bigint OFFSET @skip_rows::bigint;

-- name: Health :one
SELECT (SELECT count(*) FROM tables WHERE status = 'frozen') AS frozen_tables,
       (SELECT coalesce(sum(stranded), 0) FROM tables WHERE status = 'closed' AND reconciled_at IS NULL)::bigint AS stranded_chips,
       (SELECT count(*) FROM holds WHERE status <> 'resolved') AS open_holds,
       (SELECT coalesce(extract(epoch FROM now() - min(begun_at)), 0) FROM escapes WHERE finished_at IS NULL)::float8 AS oldest_escape_seconds,
       (SELECT coalesce(extract(epoch FROM now() - min(first_due_at)), 0) FROM outbox WHERE first_due_at < now())::float8 AS outbox_lag_seconds;
