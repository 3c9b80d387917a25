-- name: InsertCashOut :exec
INSERT INTO cash_outs (id, table_id, player_id, amount) VALUES ($1, $2, $3, $4);

-- name: SettleCashOut :one
WITH settled AS (
    UPDATE cash_outs SET status = @status
    WHERE cash_outs.id = @id AND cash_outs.amount = @amount AND cash_outs.status = 'open'
    RETURNING *
), claimed AS (
    INSERT INTO claims (id, table_id, player_id, amount, source)
    SELECT settled.id, settled.table_id, settled.player_id, settled.amount, 'cash_out' FROM settled WHERE settled.status = 'claimed'
)
SELECT count(*) FROM settled;

-- name: CashOutByID :one
SELECT * FROM cash_outs WHERE id = $1;

-- name: ClaimsOf :many
SELECT sqlc.embed(c), t.bank, t.units_per_chip FROM claims c JOIN tables t ON t.id = c.table_id
WHERE c.player_id = ANY(ARRAY(SELECT s.stand_in_id FROM stand_ins s WHERE s.player_id = @player_id) || sqlc.arg(player_id)::uuid)
ORDER BY c.status = 'paid', c.created_at DESC, c.id
LIMIT @max_rows::bigint OFFSET @skip_rows::bigint;

-- name: ClaimByID :one
SELECT sqlc.embed(c), t.bank, t.units_per_chip FROM claims c JOIN tables t ON t.id = c.table_id WHERE c.id = $1;

-- name: BeginRedeeming :many
UPDATE claims SET payment_id = gen_random_uuid()
WHERE player_id = @player_id AND id = @id AND status = 'claimable' AND payment_id IS NULL
RETURNING id;

-- name: EndRedeeming :exec
UPDATE claims
SET status = CASE WHEN @paid::boolean THEN 'paid' ELSE status END, payment_id = CASE WHEN @paid THEN payment_id END
WHERE id = @id AND payment_id = @payment_id::uuid AND status = 'claimable';

-- name: PayHouseClaims :many
UPDATE claims c SET status = 'paid', payment_id = gen_random_uuid()
FROM tables t
WHERE c.player_id = $1 AND c.status = 'claimable' AND c.payment_id IS NULL AND t.id = c.table_id AND t.bank = 'house'
RETURNING c.*;

-- name: MatchCashOutsToStacks :exec
UPDATE cash_outs c SET amount = s.chip_balance FROM table_players s
WHERE c.table_id = $1 AND c.status = 'open' AND s.id = c.id AND s.chip_balance <> c.amount;

-- name: EmptiedCashOuts :many
SELECT p.name FROM cash_outs c JOIN table_players s ON s.id = c.id JOIN players p ON p.id = c.player_id
WHERE c.table_id = $1 AND c.status = 'open' AND s.chip_balance = 0;

-- name: StandsIn :one
SELECT EXISTS (SELECT FROM stand_ins WHERE stand_in_id = @stand_in_id AND player_id = @player_id);
