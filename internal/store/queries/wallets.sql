-- name: Wallet :one
SELECT address FROM wallets WHERE player_id = $1 AND bank = $2;

-- name: LockWallet :one
SELECT address FROM wallets WHERE player_id = $1 AND bank = $2 FOR UPDATE;

-- name: WalletInUse :one
-- Why the player's wallet at the bank may not change, or nothing if it may.
SELECT coalesce((
    SELECT uses.reason FROM (
        SELECT 'you have a seat' AS reason, s.table_id FROM table_players s WHERE s.player_id = @player_id AND s.state <> 'gone'
        UNION ALL
        SELECT 'a payment is under way', o.table_id FROM open_operations o WHERE o.player_id = @player_id
        UNION ALL
        SELECT 'you have an unpaid claim', c.table_id FROM claims c WHERE c.player_id = @player_id AND c.status <> 'paid'
        UNION ALL
        SELECT 'a hold may owe you money', e.table_id FROM restored_sides r JOIN escapes e ON e.id = r.escape_id
        WHERE r.player_id = @player_id AND NOT EXISTS (SELECT FROM holds h WHERE h.id = e.id AND h.status = 'resolved')
        UNION ALL
        SELECT 'a deposit that expired in the last 30 days may still be paid', i.table_id
        FROM deposit_intents i WHERE i.player_id = @player_id AND i.status = 'failed' AND i.deadline > now() - interval '30 days'
    ) uses JOIN tables t ON t.id = uses.table_id
    WHERE t.bank = @bank LIMIT 1
), '')::text;

-- name: SetWallet :exec
INSERT INTO wallets (player_id, bank, address) VALUES ($1, $2, $3)
ON CONFLICT (player_id, bank) DO UPDATE SET address = excluded.address, proved_at = now();

-- name: WalletsOf :many
SELECT * FROM wallets WHERE player_id = $1 ORDER BY bank;

-- name: PinWallet :one
-- Keeps the player's wallet at the table's bank from changing until the transaction ends.
SELECT w.address FROM wallets w
WHERE w.player_id = @player_id AND w.bank = (SELECT t.bank FROM tables t WHERE t.id = @table_id)
FOR SHARE;

-- name: SetChallenge :exec
INSERT INTO wallet_challenges (player_id, bank, address, message, expires_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (player_id, bank) DO UPDATE SET address = excluded.address, message = excluded.message, expires_at = excluded.expires_at;

-- name: Challenge :one
SELECT * FROM wallet_challenges WHERE player_id = $1 AND bank = $2 AND expires_at > now();

-- name: UseChallenge :execrows
DELETE FROM wallet_challenges WHERE player_id = $1 AND bank = $2 AND message = $3;

-- name: RememberFormerWallet :exec
INSERT INTO former_wallets (player_id, bank, address) VALUES ($1, $2, $3)
ON CONFLICT (bank, address) DO UPDATE SET player_id = excluded.player_id;
