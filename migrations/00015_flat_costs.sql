-- +goose Up
-- Each player's results, as of now.
CREATE VIEW standings AS
SELECT p.id, p.name, p.created_at, p.grants, h.bankroll AS chip_balance, h.at_table,
       (h.bankroll + h.at_table + h.elsewhere - p.granted_chips)::bigint AS score,
       (p.hands_played + coalesce(s.hands_played, 0))::bigint AS hands_played,
       (p.hands_won + coalesce(s.hands_won, 0))::bigint AS hands_won
FROM players p
JOIN house_holdings h ON h.player_id = p.id
LEFT JOIN table_players s ON s.player_id = p.id AND s.state <> 'gone';

-- The sum of each table's house rows, which every check of a pool needs. Triggers keep it, so it
-- is right while the gateways of an earlier version still commit hands.
CREATE TABLE rake_totals (
    table_id uuid PRIMARY KEY,
    amount   bigint NOT NULL
) WITH (fillfactor = 70);

-- The argument is 1 for rows that came and -1 for rows that went. Totals are locked in the order
-- of their tables, so that two statements cannot deadlock.
-- +goose StatementBegin
CREATE FUNCTION total_rake() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO rake_totals AS total (table_id, amount)
    SELECT table_id, sum(amount) * TG_ARGV[0]::int FROM changed GROUP BY table_id ORDER BY table_id
    ON CONFLICT (table_id) DO UPDATE SET amount = total.amount + excluded.amount;
    RETURN NULL;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER rake_inserted AFTER INSERT ON house_rows REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION total_rake('1');
CREATE TRIGGER rake_deleted AFTER DELETE ON house_rows REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION total_rake('-1');
CREATE TRIGGER rake_updated_to AFTER UPDATE ON house_rows REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION total_rake('1');
CREATE TRIGGER rake_updated_from AFTER UPDATE ON house_rows REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION total_rake('-1');
INSERT INTO rake_totals SELECT table_id, sum(amount) FROM house_rows GROUP BY table_id;

CREATE OR REPLACE VIEW rake_allowances AS
SELECT t.id AS table_id, (coalesce(r.amount, 0) - t.rake_taken)::bigint AS amount
FROM tables t LEFT JOIN rake_totals r ON r.table_id = t.id;

-- The upper bound leaves out no hand. Given only a lower one, the planner expects a third of all
-- hands, and may read them all to find the few that are not summed.
CREATE OR REPLACE VIEW profits AS
SELECT table_id, player_id, amount FROM summed_profits
UNION ALL
SELECT h.table_id, hp.player_id, hp.profit
FROM hands h JOIN hand_players hp ON hp.hand_ordinal = h.ordinal
WHERE h.ordinal > (SELECT hand FROM summed) AND h.ordinal <= (SELECT max(ordinal) FROM hands)
  AND hp.hand_ordinal > (SELECT hand FROM summed) AND hp.hand_ordinal <= (SELECT max(ordinal) FROM hands);

-- A player's history in runs of a few hundred hands, so that a far page or an old date is found
-- without reading every hand after it.
CREATE TABLE hand_runs (
    player_id     uuid NOT NULL,
    number        bigint NOT NULL,
    hands         bigint NOT NULL,
    first_ordinal bigint NOT NULL,
    last_ordinal  bigint NOT NULL,
    -- No hand of the run began before the first of these, or after the second.
    earliest      timestamptz NOT NULL,
    latest        timestamptz NOT NULL,
    PRIMARY KEY (player_id, number)
);

-- What a player's bankroll has paid into a pool or a prize fund, less what it got back, by the
-- transfers that have been deleted for their age.
CREATE TABLE folded_transfers (
    kind      text NOT NULL,
    owner_id  uuid NOT NULL,
    player_id uuid NOT NULL,
    paid_in   bigint NOT NULL,
    PRIMARY KEY (kind, owner_id, player_id)
);

-- How far each of the archive's jobs has got.
CREATE TABLE archived (
    only_row        boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    hand_in_runs    bigint NOT NULL DEFAULT 0,
    folded_transfer bigint NOT NULL DEFAULT 0,
    seats_left_by   timestamptz NOT NULL DEFAULT 'epoch'
);
INSERT INTO archived DEFAULT VALUES;

-- An index on last_checkpoint_at itself would have to be written for every seat of every hand.
ALTER TABLE table_players ADD COLUMN left_at timestamptz GENERATED ALWAYS AS (CASE WHEN state = 'gone' THEN last_checkpoint_at END) STORED;
CREATE INDEX table_players_left ON table_players (left_at) WHERE left_at IS NOT NULL;

-- Deleting a seat looks for the rows that refer to it.
CREATE INDEX windows_by_seat ON windows (seat_id);
CREATE INDEX deposit_intents_by_seat ON deposit_intents (seat_id);
CREATE INDEX tournament_entries_by_seat ON tournament_entries (seat_id) WHERE seat_id IS NOT NULL;
