-- +goose Up
ALTER TABLE tournaments
    -- It starts at starts_at and no sooner, with entrants as a cap. An event with no entrants does so too.
    ADD COLUMN scheduled boolean NOT NULL DEFAULT false,
    -- When a sit-and-go became full.
    ADD COLUMN filled_at timestamptz,
    -- Set once the entrants are called from their cash tables. Who is not free by then is refunded.
    ADD COLUMN seats_by timestamptz,
    -- When one of its tables was last known to be able to deal.
    ADD COLUMN attended_at timestamptz NOT NULL DEFAULT now(),
    -- Set while play waits for players whom an outage cut off.
    ADD COLUMN resumes_by timestamptz,
    -- The chips of those who forfeited or were disqualified.
    ADD COLUMN chips_removed bigint NOT NULL DEFAULT 0 CHECK (chips_removed >= 0),
    -- The last players can all go out together.
    DROP CONSTRAINT tournaments_finished_with_winner,
    ADD CONSTRAINT tournaments_finished_when_decided CHECK (state <> 'finished' OR players_left <= 1 AND cancel_reason IS NULL);

UPDATE tournaments e
SET attended_at = coalesce((SELECT max(t.last_activity) FROM tables t WHERE t.tournament_id = e.id), now())
WHERE e.state = 'running';

-- From when the event's workflow has something to do. Until then nobody need check that it has one.
ALTER TABLE tournaments ADD COLUMN busy_from timestamptz GENERATED ALWAYS AS (
    CASE WHEN state IN ('finished', 'cancelled') THEN NULL
         WHEN state = 'running' OR cancel_reason IS NOT NULL OR seats_by IS NOT NULL OR registered = entrants AND NOT scheduled THEN created_at
         ELSE starts_at END
) STORED;
CREATE INDEX tournaments_by_busy_from ON tournaments (busy_from) WHERE busy_from IS NOT NULL;

DROP INDEX tournaments_by_age;
CREATE INDEX tournaments_in_flight_by_age ON tournaments (created_at) INCLUDE (id) WHERE state IN ('registering', 'running');
CREATE INDEX tournaments_over_by_age ON tournaments (created_at) INCLUDE (id) WHERE state IN ('finished', 'cancelled');

ALTER TABLE tournament_entries
    -- The event is starting or running, so while the entry is live its player can take no other seat.
    ADD COLUMN called boolean NOT NULL DEFAULT false,
    -- The cause of leaving, for a player who forfeited or was disqualified.
    ADD COLUMN left_by text;
UPDATE tournament_entries e SET called = true FROM tournaments t WHERE t.id = e.tournament_id AND t.state = 'running';
DROP INDEX tournament_entries_one_live_each;
CREATE UNIQUE INDEX tournament_entries_one_called_each ON tournament_entries (player_id) WHERE live AND called;
CREATE INDEX tournament_entries_live ON tournament_entries (player_id) WHERE live;

-- Entrants who could not be seated at the start. Their entries are refunded and deleted.
CREATE TABLE tournament_absentees (
    tournament_id uuid NOT NULL REFERENCES tournaments,
    player_id     uuid NOT NULL REFERENCES players,
    PRIMARY KEY (tournament_id, player_id)
);

-- At a tournament's table: how the player stood when it last consulted. Play waits for an awaited one.
ALTER TABLE table_players ADD COLUMN presence text NOT NULL DEFAULT 'here' CHECK (presence IN ('here', 'away', 'awaited'));

-- A player may now have several live entries.
CREATE OR REPLACE VIEW house_holdings AS
SELECT p.id AS player_id, s.table_id, bankroll.balance AS bankroll, coalesce(s.chip_balance, 0)::bigint AS at_table,
       (claims.balance + coalesce(u.to_pool, 0) + coalesce(entered.buy_ins, 0))::bigint AS elsewhere
FROM players p
JOIN accounts bankroll ON bankroll.kind = 'bankroll' AND bankroll.owner_id = p.id
JOIN accounts claims ON claims.kind = 'claims' AND claims.owner_id = p.id
LEFT JOIN table_players s ON s.player_id = p.id AND s.state <> 'gone'
     AND EXISTS (SELECT FROM tables t WHERE t.id = s.table_id AND t.bank = 'house' AND t.tournament_id IS NULL)
LEFT JOIN (
    SELECT e.player_id, sum(event.buy_in) AS buy_ins
    FROM tournament_entries e JOIN tournaments event ON event.id = e.tournament_id
    WHERE e.live GROUP BY e.player_id
) entered ON entered.player_id = p.id
LEFT JOIN (SELECT player_id, sum(to_pool) AS to_pool FROM house_unrecorded GROUP BY player_id) u ON u.player_id = p.id;
