-- name: JumpTableCounters :exec
-- This and EndEveryLease are deploy/after-restore.sql, which gives the reasons.
UPDATE tables t
SET seq_limit = greatest(t.seq_limit, clock.micros), epoch = greatest(t.epoch + 1, clock.micros), gateway_id = NULL
FROM (SELECT (extract(epoch FROM now()) * 1000000)::bigint AS micros) clock
WHERE t.status <> 'closed';

-- name: EndEveryLease :exec
UPDATE gateways SET incarnation = gen_random_uuid(), leased_until = renewed_at;

-- name: LockMoneyForRestore :exec
-- Nothing may begin or end between the last look at the books and the commit.
LOCK TABLE claims, holds, escapes, cash_outs, deposit_intents IN SHARE ROW EXCLUSIVE MODE;

-- name: OperatorActionSucceeded :one
SELECT EXISTS (SELECT FROM operator_actions WHERE what = $1 AND result = 200);

-- name: PlayerOfWallet :one
-- A wallet's own player comes before its stand-in. Their wallet cannot change until the transaction ends.
SELECT player_id FROM wallets WHERE bank = $1 AND address = $2 ORDER BY stand_in LIMIT 1 FOR SHARE;

-- name: InsertStandInWallet :exec
INSERT INTO wallets (player_id, bank, address, stand_in) VALUES ($1, $2, $3, true);

-- name: DropRunningEscape :exec
WITH dropped AS (DELETE FROM escapes e WHERE e.table_id = $1 AND e.finished_at IS NULL RETURNING e.id)
DELETE FROM escape_shares s USING dropped WHERE s.escape_id = dropped.id;

-- name: EndRestoredCashOut :exec
UPDATE cash_outs SET status = @status WHERE id = @id AND status = 'open';

-- name: EndRestoredDeposit :exec
UPDATE deposit_intents SET status = 'claimed' WHERE id = $1 AND open;

-- name: EndRestoredHold :exec
WITH withdrawn AS (DELETE FROM claims c WHERE c.hold_id = @id::uuid AND c.status = 'held')
UPDATE holds
SET status = 'resolved', resolved_at = now(), resolved_by = coalesce(resolved_by, @who::text),
    resolution = concat_ws('; ', resolution, 'ended by a restore, which found the chain ahead')
WHERE holds.id = @id;

-- name: SetRakeAllowance :exec
UPDATE tables t
SET rake_taken = (SELECT coalesce(sum(r.amount), 0) FROM rake_totals r WHERE r.table_id = t.id) - sqlc.arg(rake)::bigint,
    reconciled_at = NULL, stranded = 0, movements = t.movements + 1, epoch = t.epoch + 1
WHERE t.id = @id;

-- name: InsertRestoredEscape :exec
-- The clock keeps two of one table in order.
INSERT INTO escapes (id, table_id, reason, restored, disposition, owed, amount, held_already, begun_at)
VALUES (@id, @table_id, @reason, true, @disposition::text, @owed, @amount, @held_already, clock_timestamp());

-- name: InsertRestoredShare :exec
INSERT INTO escape_shares (escape_id, seat_id, player_id, amount, set_aside) VALUES (@escape_id, gen_random_uuid(), @player_id, @amount, @set_aside);

-- name: InsertRestoredSide :exec
INSERT INTO restored_sides (escape_id, wallet, player_id, stack, deposited, paid, recorded, claimed) VALUES ($1, $2, $3, $4, $5, $6, $7, $8);

-- name: MarkClaimRedeemed :one
WITH before AS (SELECT c.id, c.payment_id FROM claims c WHERE c.id = $1)
UPDATE claims SET status = 'paid', payment_id = coalesce(claims.payment_id, gen_random_uuid())
FROM before WHERE claims.id = before.id
RETURNING before.payment_id;

-- name: InsertRestoredClaim :exec
INSERT INTO claims (id, table_id, player_id, amount, source) VALUES (gen_random_uuid(), $1, $2, $3, 'restore');

-- name: RecountSolanaShares :exec
-- A share of custody is what the books owe out of it, with what is on its way into or out of the books.
WITH here AS (
    SELECT v.table_id, v.genesis, v.units_per_chip FROM solana_vaults v WHERE v.custody = @custody AND NOT v.reset
), moved AS (
    SELECT o.kind, o.id, o.state FROM solana_operations o
    WHERE o.state IN ('pending', 'final') AND o.id IN (
        SELECT p.id FROM open_operations p UNION SELECT t.id FROM open_table_operations t UNION SELECT h.id FROM holds h WHERE h.status = 'resolving')
), parts AS (
    SELECT c.table_id, c.player_id AS owner_id, c.amount FROM claims c
    WHERE c.status = 'claimable' AND NOT EXISTS (SELECT FROM moved m WHERE m.kind = 'pay_claim' AND m.id = c.payment_id)
    UNION ALL
    SELECT p.table_id, p.player_id, p.amount FROM open_operations p JOIN moved m ON m.kind = p.kind AND m.id = p.id AND m.state = 'final'
    WHERE p.kind IN ('set_aside', 'escape', 'release_hold')
    UNION ALL
    SELECT h.table_id, h.id, h.pool FROM holds h
    WHERE h.status <> 'resolved' AND NOT EXISTS (SELECT FROM moved m WHERE m.kind = 'release_hold' AND m.id = h.id)
    UNION ALL
    SELECT e.table_id, e.id, e.held_already + CASE WHEN EXISTS (SELECT FROM moved m WHERE m.kind = 'hold' AND m.id = e.id AND m.state = 'final') THEN e.amount ELSE 0 END
    FROM escapes e WHERE e.finished_at IS NULL
), shares AS (
    SELECT all_parts.genesis, all_parts.owner_id, sum(all_parts.units)::bigint AS units FROM (
        SELECT here.genesis, parts.owner_id, parts.amount * here.units_per_chip AS units FROM parts JOIN here ON here.table_id = parts.table_id
        UNION ALL
        SELECT here.genesis, o.id, o.units FROM solana_operations o JOIN here ON here.table_id = o.table_id WHERE o.kind = 'house_share' AND o.state = 'waiting'
        UNION ALL
        SELECT here.genesis, o.player_id, o.units FROM solana_operations o JOIN here ON here.table_id = o.table_id
        WHERE o.kind = 'late_payment' AND o.state = 'final' AND NOT o.acknowledged AND NOT EXISTS (SELECT FROM claims c WHERE c.id = o.id)
    ) all_parts GROUP BY all_parts.genesis, all_parts.owner_id
), emptied AS (
    UPDATE solana_balances b SET units = 0
    WHERE b.custody = @custody AND b.units > 0 AND b.genesis IN (SELECT here.genesis FROM here) AND NOT EXISTS (SELECT FROM shares WHERE shares.owner_id = b.owner_id)
)
INSERT INTO solana_balances (genesis, custody, owner_id, units) SELECT shares.genesis, @custody, shares.owner_id, shares.units FROM shares
ON CONFLICT (genesis, custody, owner_id) DO UPDATE SET units = excluded.units;
