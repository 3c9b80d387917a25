-- name: OpenAccount :exec
INSERT INTO accounts (kind, owner_id) VALUES ($1, $2);

-- name: LockBankroll :one
SELECT a.balance, p.auto_rebuy
FROM accounts a JOIN players p ON p.id = a.owner_id
WHERE a.kind = 'bankroll' AND a.owner_id = $1
FOR NO KEY UPDATE OF a;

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
