-- name: InsertHouseRow :exec
INSERT INTO house_rows (hand_id, table_id, amount) VALUES ($1, $2, $3);

-- name: Books :one
SELECT t.movements,
       (SELECT coalesce(sum(s.chip_balance), 0) FROM table_players s WHERE s.table_id = t.id AND s.state <> 'gone')::bigint AS owed,
       (SELECT coalesce(sum(r.amount), 0) FROM house_rows r WHERE r.table_id = t.id)::bigint AS rake
FROM tables t WHERE t.id = $1;

-- name: OpenOperationsAt :many
SELECT * FROM open_operations WHERE table_id = $1 AND kind <> 'pay_claim';

-- name: DecideHouseOperation :execrows
INSERT INTO house_operations (kind, id, outcome) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING;

-- name: HouseOperation :one
SELECT outcome FROM house_operations WHERE kind = $1 AND id = $2;
