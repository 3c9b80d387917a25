-- name: AuditTotals :one
SELECT (SELECT count(*) FROM players) AS players,
       (SELECT count(*) FROM tables) AS tables,
       (SELECT count(*) FROM hands) AS hands,
       (SELECT count(*) FROM ledger_transfers) AS transfers,
       coalesce(-sum(balance) FILTER (WHERE kind = 'issuer'), 0)::bigint AS issued,
       coalesce(sum(balance) FILTER (WHERE kind = 'bankroll'), 0)::bigint AS in_bankrolls,
       coalesce(sum(balance) FILTER (WHERE kind = 'pool'), 0)::bigint AS in_pools,
       coalesce(sum(balance), 0)::bigint AS imbalance
FROM accounts;

-- name: AuditAccounts :many
WITH entries AS (
    SELECT credit_kind AS kind, credit_owner AS owner_id, amount FROM ledger_transfers
    UNION ALL
    SELECT debit_kind, debit_owner, -amount FROM ledger_transfers
)
SELECT a.kind, a.owner_id, a.balance, coalesce(sum(e.amount), 0)::bigint AS entered
FROM accounts a LEFT JOIN entries e ON e.kind = a.kind AND e.owner_id = a.owner_id
GROUP BY a.kind, a.owner_id
HAVING a.balance <> coalesce(sum(e.amount), 0)
ORDER BY a.kind, a.owner_id;

-- name: AuditPools :many
SELECT t.id AS table_id, coalesce(a.balance, 0)::bigint AS pool, coalesce(s.owed, 0)::bigint AS owed
FROM tables t
LEFT JOIN accounts a ON a.kind = 'pool' AND a.owner_id = t.id
LEFT JOIN (SELECT table_id, sum(chip_balance) AS owed FROM table_players GROUP BY table_id) s ON s.table_id = t.id
WHERE coalesce(a.balance, 0) <> coalesce(s.owed, 0)
ORDER BY t.id;

-- name: AuditPlayers :many
-- Catches chips moved between seats of one table, which leaves its pool right.
WITH books AS (
    SELECT p.id AS player_id, p.name, s.table_id,
           (bankroll.balance + coalesce(s.chip_balance, 0))::bigint AS holds,
           (coalesce(h.profit, 0) - issuer.balance)::bigint AS earned
    FROM players p
    JOIN accounts bankroll ON bankroll.kind = 'bankroll' AND bankroll.owner_id = p.id
    JOIN accounts issuer ON issuer.kind = 'issuer' AND issuer.owner_id = p.id
    LEFT JOIN table_players s ON s.player_id = p.id AND s.state <> 'gone'
    LEFT JOIN (SELECT player_id, sum(profit) AS profit FROM hand_players GROUP BY player_id) h ON h.player_id = p.id
)
SELECT * FROM books WHERE holds <> earned ORDER BY name;
