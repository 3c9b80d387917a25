-- +goose Up
-- One statement inserts a hand with its players, and updates its table. Checking that again for
-- each row would cost a third of the statement.
ALTER TABLE hand_players DROP CONSTRAINT hand_players_hand_ordinal_fkey;
ALTER TABLE hands DROP CONSTRAINT hands_table_id_fkey, ALTER COLUMN record SET COMPRESSION lz4;
CREATE INDEX hand_players_by_hand ON hand_players (hand_ordinal);

-- +goose StatementBegin
CREATE FUNCTION require(holds boolean, otherwise text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF holds IS NOT TRUE THEN
        RAISE integrity_constraint_violation USING MESSAGE = otherwise;
    END IF;
    RETURN true;
END
$$;
-- +goose StatementEnd

ALTER TABLE ledger_transfers ADD COLUMN ordinal bigint GENERATED ALWAYS AS IDENTITY;
CREATE INDEX ledger_transfers_in_order ON ledger_transfers (ordinal);
CREATE INDEX ledger_transfers_from_holds ON ledger_transfers (credit_owner) WHERE debit_kind = 'hold';

-- The hands and transfers up to these ordinals are added up below. So the audit reads only later
-- ones, and old hands can be deleted.
CREATE TABLE summed (
    only_row       boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    hand           bigint NOT NULL DEFAULT 0,
    transfer       bigint NOT NULL DEFAULT 0,
    hand_count     bigint NOT NULL DEFAULT 0,
    transfer_count bigint NOT NULL DEFAULT 0,
    -- The highest ordinals at noted_at. Lower ones may have been uncommitted then.
    next_hand      bigint NOT NULL DEFAULT 0,
    next_transfer  bigint NOT NULL DEFAULT 0,
    noted_at       timestamptz NOT NULL DEFAULT now(),
    noted_xid      bigint NOT NULL DEFAULT 0
);
INSERT INTO summed DEFAULT VALUES;

CREATE TABLE summed_profits (
    table_id  uuid NOT NULL,
    player_id uuid NOT NULL,
    amount    bigint NOT NULL,
    PRIMARY KEY (table_id, player_id)
);

CREATE TABLE summed_entries (
    kind     text NOT NULL,
    owner_id uuid NOT NULL,
    amount   bigint NOT NULL,
    PRIMARY KEY (kind, owner_id)
);

-- Add these rows up for what a player has won at a table, over all hands ever played.
CREATE VIEW profits AS
SELECT table_id, player_id, amount FROM summed_profits
UNION ALL
SELECT h.table_id, hp.player_id, hp.profit
FROM hands h JOIN hand_players hp ON hp.hand_ordinal = h.ordinal
WHERE h.ordinal > (SELECT hand FROM summed) AND hp.hand_ordinal > (SELECT hand FROM summed);
