-- +goose Up
-- Whatever changes an event locks its row first, so its eliminations and moves have one order.
CREATE TABLE tournaments (
    id             uuid PRIMARY KEY,
    name           text NOT NULL,
    host_id        uuid NOT NULL REFERENCES players,
    buy_in         bigint NOT NULL CHECK (buy_in >= 0),
    starting_stack bigint NOT NULL CHECK (starting_stack > 0),
    seats          int NOT NULL CHECK (seats BETWEEN 2 AND 9),
    -- How many fill it. Without one it starts at starts_at.
    entrants       int CHECK (entrants >= 2),
    starts_at      timestamptz NOT NULL,
    levels         jsonb NOT NULL,
    -- The weights of the places. Empty means standard ones.
    payouts        bigint[] NOT NULL,

    state         text NOT NULL DEFAULT 'registering' CHECK (state IN ('registering', 'running', 'finished', 'cancelled')),
    -- Set when it is called off. The state follows once its seats are free and its entries refunded.
    cancel_reason text CHECK (cancel_reason <> ''),
    registered    int NOT NULL DEFAULT 0 CHECK (registered <= entrants),
    players_left  int NOT NULL DEFAULT 0,
    -- Fixed at the start.
    prizes        bigint[] NOT NULL DEFAULT '{}',
    level         int NOT NULL DEFAULT 0,
    level_ends_at timestamptz,
    paused_at     timestamptz,
    heats         bigint NOT NULL DEFAULT 0,
    round         bigint NOT NULL DEFAULT 0,
    created_at    timestamptz NOT NULL DEFAULT now(),

    CONSTRAINT tournaments_running_with_level CHECK (state <> 'running' OR level > 0 AND level_ends_at IS NOT NULL),
    CONSTRAINT tournaments_cancelled_with_reason CHECK (state <> 'cancelled' OR cancel_reason IS NOT NULL),
    CONSTRAINT tournaments_finished_with_winner CHECK (state <> 'finished' OR players_left = 1 AND cancel_reason IS NULL)
) WITH (fillfactor = 70);
CREATE INDEX tournaments_in_flight ON tournaments (host_id) WHERE state IN ('registering', 'running');
CREATE INDEX tournaments_by_age ON tournaments (created_at);

CREATE TABLE tournament_entries (
    id            uuid PRIMARY KEY,
    tournament_id uuid NOT NULL REFERENCES tournaments,
    player_id     uuid NOT NULL REFERENCES players,
    -- From registration until the player is out or the event is over.
    live          boolean NOT NULL DEFAULT true,

    -- The seat and hand of the elimination, and what ranks it.
    seat_id           uuid REFERENCES table_players,
    hand_id           uuid,
    heat              bigint,
    start_stack       bigint,
    elimination_order int,
    -- The prize or the refund.
    paid              bigint NOT NULL DEFAULT 0,

    UNIQUE (tournament_id, player_id),
    CONSTRAINT tournament_entries_one_order UNIQUE (tournament_id, elimination_order) DEFERRABLE,
    CONSTRAINT tournament_entries_out_by_a_hand CHECK (hand_id IS NULL OR NOT live)
);
CREATE UNIQUE INDEX tournament_entries_one_live_each ON tournament_entries (player_id) WHERE live;

ALTER TABLE tables
    DROP CONSTRAINT tables_kind_check,
    ADD CONSTRAINT tables_kind_check CHECK (kind IN ('lobby', 'hosted', 'tournament')),
    ADD COLUMN tournament_id uuid REFERENCES tournaments,
    -- The last hand that the event allowed. It is in play for as long as it is next_hand_id.
    ADD COLUMN dealt_hand_id uuid,
    ADD COLUMN dealt_round bigint NOT NULL DEFAULT 0,
    ADD COLUMN dealt_big_blind int NOT NULL DEFAULT 0,
    ADD CONSTRAINT tables_tournament_with_id CHECK ((kind = 'tournament') = (tournament_id IS NOT NULL));
CREATE INDEX tables_by_tournament ON tables (tournament_id) WHERE tournament_id IS NOT NULL;

-- The table that has moved the player here, until it has told them so.
ALTER TABLE table_players ADD COLUMN moved_from uuid;
CREATE INDEX table_players_on_their_way ON table_players (moved_from) WHERE moved_from IS NOT NULL;

ALTER TABLE accounts
    DROP CONSTRAINT accounts_kind_check,
    ADD CONSTRAINT accounts_kind_check CHECK (kind IN ('issuer', 'bankroll', 'pool', 'claims', 'hold', 'house', 'prizes'));

-- Tournament chips are no house chips. A live entry counts at its price, so that entering earns no grant.
CREATE OR REPLACE VIEW house_holdings AS
SELECT p.id AS player_id, s.table_id, bankroll.balance AS bankroll, coalesce(s.chip_balance, 0)::bigint AS at_table,
       (claims.balance + coalesce(u.to_pool, 0) + coalesce(event.buy_in, 0))::bigint AS elsewhere
FROM players p
JOIN accounts bankroll ON bankroll.kind = 'bankroll' AND bankroll.owner_id = p.id
JOIN accounts claims ON claims.kind = 'claims' AND claims.owner_id = p.id
LEFT JOIN table_players s ON s.player_id = p.id AND s.state <> 'gone'
     AND EXISTS (SELECT FROM tables t WHERE t.id = s.table_id AND t.bank = 'house' AND t.tournament_id IS NULL)
LEFT JOIN tournament_entries e ON e.player_id = p.id AND e.live
LEFT JOIN tournaments event ON event.id = e.tournament_id
LEFT JOIN (SELECT player_id, sum(to_pool) AS to_pool FROM house_unrecorded GROUP BY player_id) u ON u.player_id = p.id;
