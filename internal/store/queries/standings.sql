-- name: CurrentSeason :one
SELECT * FROM seasons ORDER BY number DESC LIMIT 1;

-- name: Standing :one
SELECT * FROM standings WHERE id = $1;
