-- +goose Up
CREATE TABLE gateways (
    id           text PRIMARY KEY,
    -- A process that starts under a known id replaces this, and so ends the lease of the one before.
    incarnation  uuid NOT NULL,
    internal_url text NOT NULL,
    leased_until timestamptz NOT NULL
);

CREATE TABLE tables (
    id               uuid PRIMARY KEY,
    name             text NOT NULL,
    kind             text NOT NULL CHECK (kind IN ('lobby')),
    game_type        text NOT NULL DEFAULT 'poker',
    tournament_state text,
    seats            int NOT NULL CHECK (seats BETWEEN 2 AND 9),
    small_blind      bigint NOT NULL,
    big_blind        bigint NOT NULL,
    min_buy_in       bigint NOT NULL,
    max_buy_in       bigint NOT NULL,

    status        text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'frozen', 'closed')),
    freeze_reason text CHECK (freeze_reason <> ''),
    close_reason  text CHECK (close_reason <> ''),
    closed_at     timestamptz,
    last_activity timestamptz NOT NULL DEFAULT now(),
    created_at    timestamptz NOT NULL DEFAULT now(),

    -- Loading a table raises its epoch, and every write names the epoch and the revision that it
    -- makes. The receipt answers a retry of the last write.
    gateway_id text REFERENCES gateways,
    epoch      bigint NOT NULL DEFAULT 0,
    revision   bigint NOT NULL DEFAULT 0,
    receipt    jsonb NOT NULL DEFAULT '{}',
    -- No frame has been numbered above this.
    seq_limit    bigint NOT NULL DEFAULT 0,
    next_hand_id uuid NOT NULL DEFAULT gen_random_uuid(),

    CONSTRAINT tables_frozen_with_reason CHECK ((status = 'frozen') = (freeze_reason IS NOT NULL)),
    CONSTRAINT tables_closed_with_time CHECK ((status = 'closed') = (closed_at IS NOT NULL)),
    CONSTRAINT tables_closed_with_reason CHECK ((status = 'closed') = (close_reason IS NOT NULL)),
    CONSTRAINT tables_stakes CHECK (0 < small_blind AND small_blind <= big_blind AND 0 < min_buy_in AND min_buy_in <= max_buy_in)
) WITH (fillfactor = 70);
CREATE INDEX tables_live ON tables (gateway_id) WHERE status <> 'closed';

-- One row for each stay at a table.
CREATE TABLE table_players (
    id                 uuid PRIMARY KEY,
    table_id           uuid NOT NULL REFERENCES tables,
    player_id          uuid NOT NULL REFERENCES players,
    seat               int CHECK (seat BETWEEN 0 AND 8),
    state              text NOT NULL DEFAULT 'reserved'
                       CHECK (state IN ('reserved', 'seated', 'sitting_out', 'cashing_out', 'gone')),
    sit_out_cause      text CHECK (sit_out_cause IN ('chosen', 'timed_out', 'busted')),
    chip_balance       bigint NOT NULL DEFAULT 0 CHECK (chip_balance >= 0),
    buy_in             bigint NOT NULL DEFAULT 0,
    leaving            text,
    timed_out_hands    int NOT NULL DEFAULT 0,
    hands_played       bigint NOT NULL DEFAULT 0,
    hands_won          bigint NOT NULL DEFAULT 0,
    elimination_order  int,
    -- The seat was lost while its player was away, and they have not asked after it yet.
    unheard            boolean NOT NULL DEFAULT false,
    last_checkpoint_at timestamptz NOT NULL DEFAULT now(),
    created_at         timestamptz NOT NULL DEFAULT now(),

    CONSTRAINT table_players_gone_has_no_seat CHECK ((state = 'gone') = (seat IS NULL)),
    CONSTRAINT table_players_gone_has_no_chips CHECK (state <> 'gone' OR chip_balance = 0),
    CONSTRAINT table_players_seated_has_chips CHECK (state <> 'seated' OR chip_balance > 0 OR leaving IS NOT NULL),
    CONSTRAINT table_players_sitting_out_with_cause CHECK ((state = 'sitting_out') = (sit_out_cause IS NOT NULL))
) WITH (fillfactor = 70);
CREATE UNIQUE INDEX table_players_one_seat_each ON table_players (player_id) WHERE state <> 'gone';
CREATE UNIQUE INDEX table_players_one_in_a_seat ON table_players (table_id, seat) WHERE state <> 'gone';
CREATE INDEX table_players_unheard ON table_players (player_id) WHERE unheard;

CREATE TABLE hands (
    ordinal             bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    id                  uuid NOT NULL UNIQUE,
    table_id            uuid NOT NULL REFERENCES tables,
    number              bigint NOT NULL,
    started_at          timestamptz NOT NULL,
    ended_at            timestamptz NOT NULL,
    rake                bigint NOT NULL,
    -- Holds every hole card. Nothing may send it on as it is.
    record              json NOT NULL,
    names               json NOT NULL,
    big_blind_player_id uuid NOT NULL,
    result_seq          bigint NOT NULL,
    result_hand_seq     bigint NOT NULL,
    UNIQUE (table_id, number)
);

CREATE TABLE hand_players (
    player_id    uuid NOT NULL,
    hand_ordinal bigint NOT NULL REFERENCES hands,
    seat         int NOT NULL,
    profit       bigint NOT NULL,
    -- JSON as text: action ids are the clients' own, and jsonb refuses some characters.
    acks         text NOT NULL,
    PRIMARY KEY (player_id, hand_ordinal)
);
