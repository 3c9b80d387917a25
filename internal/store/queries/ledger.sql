-- name: OpenAccount :exec
INSERT INTO accounts (kind, owner_id) VALUES ($1, $2) ON CONFLICT DO NOTHING;

-- name: LockAccount :one
SELECT balance FROM accounts WHERE kind = $1 AND owner_id = $2 FOR NO KEY UPDATE;

-- name: Balance :one
SELECT balance FROM accounts WHERE kind = $1 AND owner_id = $2;

-- name: Holdings :one
SELECT h.bankroll, (h.bankroll + h.at_table + h.elsewhere)::bigint AS total, p.auto_rebuy
FROM house_holdings h JOIN players p ON p.id = h.player_id
WHERE h.player_id = $1;

-- name: Transfer :execrows
-- Moves nothing if the key was used before.
WITH entered AS (
    INSERT INTO ledger_transfers (key, reason, debit_kind, debit_owner, credit_kind, credit_owner, amount)
    VALUES ($1, $2, $3, $4, $5, $6, $7)
    ON CONFLICT (key) DO NOTHING
    RETURNING *
)
UPDATE accounts a
SET balance = a.balance + CASE WHEN (a.kind, a.owner_id) = (e.credit_kind, e.credit_owner) THEN e.amount ELSE -e.amount END
FROM entered e
WHERE (a.kind, a.owner_id) IN ((e.debit_kind, e.debit_owner), (e.credit_kind, e.credit_owner));
