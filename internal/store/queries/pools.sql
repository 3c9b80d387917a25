-- name: LobbyPoolSurplus :one
-- A lobby table takes no rake, so its pool holds its stacks and nothing else.
SELECT (a.balance - (SELECT coalesce(sum(s.chip_balance), 0) FROM table_players s WHERE s.table_id = a.owner_id AND s.state <> 'gone'))::bigint
FROM accounts a WHERE a.kind = 'pool' AND a.owner_id = $1;
