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
        SELECT 'a deposit that expired in the last 30 days may still be paid', i.table_id
        FROM deposit_intents i WHERE i.player_id = @player_id AND i.status = 'failed' AND i.deadline > now() - interval '30 days'
    ) uses JOIN tables t ON t.id = uses.table_id
    WHERE t.bank = @bank LIMIT 1
), '')::text;

-- name: SetWallet :exec
INSERT INTO wallets (player_id, bank, address) VALUES ($1, $2, $3)
ON CONFLICT (player_id, bank) DO UPDATE SET address = excluded.address, proved_at = now();
