-- +goose Up
-- A name as a reader sees it, for whom I and 1 pass for l, 0 for o, and rn for m.
-- The collation keeps a Turkish database from lowering I to a letter without a dot.
CREATE FUNCTION look_of_name(name text) RETURNS text LANGUAGE sql IMMUTABLE STRICT
RETURN replace(lower(translate(name, 'I10', 'llo') COLLATE "C"), 'rn', 'm');

-- Every name that a player has had. Histories show names, so none is ever given to somebody else.
-- look is not unique, since players with look-alike names could register before this table existed.
CREATE TABLE player_names (
    lowered   text NOT NULL,
    look      text NOT NULL,
    player_id uuid NOT NULL,
    PRIMARY KEY (lowered, look)
);
CREATE INDEX player_names_by_look ON player_names (look);
CREATE INDEX player_names_by_player ON player_names (player_id);

-- A name that several players have had goes to the one who has it now, or else to its first user.
WITH uses AS (
    SELECT p.name, p.id AS player_id, 0::bigint AS since FROM players p
    UNION ALL
    SELECT h.names ->> hp.seat::text, hp.player_id, min(h.ordinal)
    FROM hands h
    JOIN hand_players hp ON hp.hand_ordinal = h.ordinal
    JOIN players p ON p.id = hp.player_id
    WHERE h.names ->> hp.seat::text <> p.name
    GROUP BY 1, 2
), owned AS (
    SELECT name, player_id, first_value(player_id) OVER (PARTITION BY lower(name COLLATE "C") ORDER BY since, player_id) AS owner_id
    FROM uses
)
INSERT INTO player_names (lowered, look, player_id)
SELECT lower(name COLLATE "C"), look_of_name(name), player_id FROM owned WHERE player_id = owner_id
ON CONFLICT DO NOTHING;

-- This blocks writes to players until the migration commits, so it comes after the long read of the
-- hands. It is deferred, since a new player's name is claimed before their row is stored.
ALTER TABLE player_names ADD FOREIGN KEY (player_id) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- The part of the pool that the table's books had as rake.
ALTER TABLE holds ADD COLUMN rake bigint NOT NULL DEFAULT 0;
-- The rake of a table that had closed before its escape may have been collected, so none is assumed.
UPDATE holds h SET rake = least(t.rake_taken, h.pool)
FROM escapes e JOIN tables t ON t.id = e.table_id
WHERE e.id = h.id AND e.reason <> 'stranded';

-- With this secret, the gateway that logged an action proves so to the one that it forwards it to.
ALTER TABLE operator_actions ADD COLUMN ticket uuid;
CREATE UNIQUE INDEX operator_actions_by_ticket ON operator_actions (ticket) WHERE ticket IS NOT NULL;
