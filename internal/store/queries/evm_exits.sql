-- name: AnsweredEVMExits :one
SELECT coalesce((SELECT requests FROM evm_answered_exits WHERE vault_id = $1), 0)::bigint;

-- name: NoteEVMExits :many
WITH counted AS (
    INSERT INTO evm_answered_exits AS a (vault_id, requests) VALUES (@vault_id, @answered)
    ON CONFLICT (vault_id) DO UPDATE SET requests = excluded.requests WHERE a.requests < excluded.requests
), asked AS (
    UPDATE evm_tables e SET exit_requested = true WHERE e.vault_id = @vault_id AND e.table_id = ANY(@table_ids::uuid[]) AND NOT e.exit_requested
), answered AS (
    UPDATE evm_tables e SET exit_requested = false WHERE e.vault_id = @vault_id AND e.exit_requested AND e.table_id <> ALL(@table_ids::uuid[])
)
SELECT known.table_id FROM evm_tables known WHERE known.vault_id = @vault_id AND known.table_id = ANY(@table_ids::uuid[]);

-- name: UnconcludedEVMTables :many
SELECT e.table_id FROM evm_tables e
WHERE e.vault_id = $1 AND e.table_id IN (
    SELECT t.id FROM tables t WHERE t.status <> 'closed' AND t.bank = 'evm'
    UNION ALL
    SELECT h.table_id FROM holds h WHERE h.status = 'needs_reconciliation'
);

-- name: StayingPlayerOf :one
SELECT s.player_id FROM wallets w
JOIN table_players s ON s.player_id = w.player_id AND s.state <> 'gone'
WHERE w.bank = 'evm' AND w.address = @wallet AND s.table_id = @table_id AND s.leaving IS NULL;

-- name: RecordedBalances :many
-- Each is what a wallet has paid in, plus its recorded result, less a cash-out that the escape found paid.
-- After an earlier escape at the table the books no longer say what has left it, so none is listed.
SELECT b.player_id, b.amount FROM (
    SELECT w.player_id, (a.paid_in + r.result - coalesce((
        SELECT sum(s.amount) FROM escape_shares s JOIN cash_outs c ON c.id = s.seat_id AND c.status = 'open'
        WHERE s.escape_id = x.id AND s.player_id = w.player_id AND s.cashed_out IS NOT NULL
    ), 0))::bigint AS amount
    FROM escapes x
    JOIN evm_accounts a ON a.table_id = x.table_id
    JOIN (SELECT unnest(@wallets::text[]) AS wallet, unnest(@results::bigint[]) AS result) r ON r.wallet = a.wallet
    JOIN LATERAL (SELECT o.player_id FROM wallets o WHERE o.bank = 'evm' AND o.address = a.wallet ORDER BY o.stand_in LIMIT 1) w ON true
    WHERE x.id = @escape_id AND NOT EXISTS (SELECT FROM escapes earlier WHERE earlier.table_id = x.table_id AND earlier.begun_at < x.begun_at)
) b WHERE b.amount > 0;

-- name: RedecideEscape :execrows
UPDATE escapes SET reason = @reason, disposition = 'claims', owed = @amount, amount = @amount
WHERE id = @id AND finished_at IS NULL;

-- name: ReplaceEscapeShares :exec
-- A player who has a share keeps its seat, whose id their claim takes.
WITH recorded AS (
    SELECT unnest(@player_ids::uuid[]) AS player_id, unnest(@amounts::bigint[]) AS amount
), withdrawn AS (
    DELETE FROM escape_shares s
    WHERE s.escape_id = @escape_id AND s.cashed_out IS NULL AND s.player_id <> ALL(@player_ids::uuid[])
)
INSERT INTO escape_shares (escape_id, seat_id, player_id, amount)
SELECT @escape_id, coalesce(s.seat_id, gen_random_uuid()), r.player_id, r.amount
FROM recorded r LEFT JOIN escape_shares s ON s.escape_id = @escape_id AND s.player_id = r.player_id AND s.cashed_out IS NULL
ON CONFLICT (escape_id, seat_id) DO UPDATE SET amount = excluded.amount;

-- name: OpenHoldsAt :many
SELECT id FROM holds WHERE table_id = $1 AND status = 'needs_reconciliation';

-- name: ClearHoldShares :one
WITH resolving AS (
    SELECT h.id FROM holds h WHERE h.id = $1 AND h.status = 'resolving' FOR UPDATE
), cleared AS (
    DELETE FROM hold_shares s USING resolving WHERE s.hold_id = resolving.id
)
SELECT resolving.id FROM resolving;
