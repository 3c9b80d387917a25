-- +goose Up
ALTER TABLE tables
    ADD COLUMN units_per_chip bigint NOT NULL DEFAULT 0,
    ADD CONSTRAINT tables_tokens_with_units CHECK (CASE bank WHEN 'house' THEN units_per_chip = 0 ELSE units_per_chip > 0 END);

-- The wallets that players have proved. players.wallet_address is only a line of the profile.
CREATE TABLE wallets (
    player_id uuid NOT NULL REFERENCES players,
    bank      text NOT NULL,
    address   text NOT NULL,
    proved_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (player_id, bank),
    CONSTRAINT wallets_one_player_each UNIQUE (bank, address)
);

-- A new challenge replaces the one before, and a proof uses it up.
CREATE TABLE wallet_challenges (
    player_id  uuid NOT NULL REFERENCES players,
    bank       text NOT NULL,
    address    text NOT NULL,
    message    text NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (player_id, bank)
);

-- The chains that workers hold keys for, and can reach. This is all that a gateway knows of them.
CREATE TABLE offered_banks (
    name          text PRIMARY KEY,
    info          jsonb NOT NULL,
    offered_until timestamptz NOT NULL
);

-- How to pay a deposit at a chain's table, once its bank has said.
ALTER TABLE deposit_intents ADD COLUMN payment jsonb;

-- A stack of tokens is no part of a player's house chips.
CREATE OR REPLACE VIEW house_holdings AS
SELECT p.id AS player_id, s.table_id, bankroll.balance AS bankroll, coalesce(s.chip_balance, 0)::bigint AS at_table,
       (claims.balance + coalesce(u.to_pool, 0))::bigint AS elsewhere
FROM players p
JOIN accounts bankroll ON bankroll.kind = 'bankroll' AND bankroll.owner_id = p.id
JOIN accounts claims ON claims.kind = 'claims' AND claims.owner_id = p.id
LEFT JOIN table_players s ON s.player_id = p.id AND s.state <> 'gone'
     AND EXISTS (SELECT FROM tables t WHERE t.id = s.table_id AND t.bank = 'house')
LEFT JOIN (SELECT player_id, sum(to_pool) AS to_pool FROM house_unrecorded GROUP BY player_id) u ON u.player_id = p.id;
