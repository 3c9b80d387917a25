-- +goose Up
ALTER TABLE tables ADD COLUMN allow_ratholing boolean NOT NULL DEFAULT false;

-- What a seat has missed since it was last dealt in.
ALTER TABLE table_players
    ADD COLUMN missed_big_blinds int NOT NULL DEFAULT 0,
    ADD COLUMN missed_small_blind boolean NOT NULL DEFAULT false,
    ADD COLUMN sat_out_since timestamptz;

-- Who left a hosted table, or was removed from it, in the last hour. Older rows go with the table's
-- next departure, and all of them when it closes.
CREATE TABLE departures (
    table_id  uuid NOT NULL REFERENCES tables,
    player_id uuid NOT NULL REFERENCES players,
    removed   boolean NOT NULL,
    left_at   timestamptz NOT NULL,
    stack     bigint NOT NULL CHECK (stack >= 0),
    PRIMARY KEY (table_id, player_id, removed)
);

-- When each player last gave up a lobby seat.
CREATE TABLE lobby_departures (
    player_id uuid PRIMARY KEY REFERENCES players,
    left_at   timestamptz NOT NULL
);

-- A top-up that no longer fits its seat is set aside while the seat goes on, and may deposit again.
DROP INDEX deposit_intents_one_open_for_each_seat;
CREATE UNIQUE INDEX deposit_intents_one_open_for_each_seat ON deposit_intents (seat_id) WHERE status IN ('pending', 'seen', 'landed');
CREATE INDEX deposit_intents_open ON deposit_intents (table_id) WHERE open;
