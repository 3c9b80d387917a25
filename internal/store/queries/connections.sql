-- name: NextSerial :one
SELECT nextval('connection_serials')::bigint;
