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
