-- +goose Up
ALTER TABLE tables
    DROP CONSTRAINT tables_closed_with_reason,
    ADD CONSTRAINT tables_close_reason_when_closed CHECK (close_reason IS NULL OR status = 'closed'),
    -- The part of the table's rake that has left its pool.
    ADD COLUMN rake_taken bigint NOT NULL DEFAULT 0,
    -- When the reaper last found the pool right.
    ADD COLUMN probed_clean_at timestamptz,
    -- What a closed table's pool holds that it should not, as the close reconciler last found it.
    ADD COLUMN stranded bigint NOT NULL DEFAULT 0,
    -- When the bank agreed that a closed table is closed and empty.
    ADD COLUMN reconciled_at timestamptz;
CREATE INDEX tables_unreconciled ON tables (id) WHERE status = 'closed' AND reconciled_at IS NULL;

CREATE TABLE game_settings (
    game_type text PRIMARY KEY,
    settings  jsonb NOT NULL CHECK (jsonb_typeof(settings) = 'object')
);

CREATE TABLE escapes (
    id          uuid PRIMARY KEY,
    table_id    uuid NOT NULL REFERENCES tables,
    reason      text NOT NULL,
    -- Decided once, before any money moves: the shares become claims, or the pool goes to a hold.
    disposition text CHECK (disposition IN ('claims', 'hold')),
    owed        bigint NOT NULL DEFAULT 0,
    amount      bigint NOT NULL DEFAULT 0 CHECK (amount >= 0),
    begun_at    timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    CONSTRAINT escapes_finished_once_decided CHECK (finished_at IS NULL OR disposition IS NOT NULL)
);
CREATE UNIQUE INDEX escapes_one_at_a_time ON escapes (table_id) WHERE finished_at IS NULL;
CREATE INDEX escapes_by_table ON escapes (table_id, begun_at);

-- The split.
CREATE TABLE escape_shares (
    escape_id  uuid NOT NULL REFERENCES escapes,
    seat_id    uuid NOT NULL,
    player_id  uuid NOT NULL REFERENCES players,
    amount     bigint NOT NULL CHECK (amount > 0),
    -- Set when the seat's own cash-out got there first, which takes the share out of the split.
    cashed_out text CHECK (cashed_out IN ('paid', 'claimed')),
    PRIMARY KEY (escape_id, seat_id)
);

ALTER TABLE cash_outs
    DROP CONSTRAINT cash_outs_status_check,
    ADD CONSTRAINT cash_outs_status_check CHECK (status IN ('open', 'paid', 'claimed', 'escaped'));

CREATE TABLE holds (
    id          uuid PRIMARY KEY REFERENCES escapes,
    table_id    uuid NOT NULL REFERENCES tables,
    status      text NOT NULL DEFAULT 'needs_reconciliation' CHECK (status IN ('needs_reconciliation', 'resolving', 'resolved')),
    owed        bigint NOT NULL,
    pool        bigint NOT NULL CHECK (pool >= 0),
    opened_at   timestamptz NOT NULL DEFAULT now(),
    resolved_by text,
    resolution  text,
    resolved_at timestamptz,
    CONSTRAINT holds_resolved_by_someone CHECK ((status = 'needs_reconciliation') = (resolved_by IS NULL))
);

-- The operator's split. What it leaves of the pool goes to the house.
CREATE TABLE hold_shares (
    hold_id   uuid NOT NULL REFERENCES holds,
    player_id uuid NOT NULL REFERENCES players,
    amount    bigint NOT NULL CHECK (amount > 0),
    PRIMARY KEY (hold_id, player_id)
);

ALTER TABLE claims ADD COLUMN hold_id uuid REFERENCES holds,
    ADD CONSTRAINT claims_held_by_a_hold CHECK (status <> 'held' OR hold_id IS NOT NULL);
CREATE INDEX claims_by_hold ON claims (hold_id) WHERE hold_id IS NOT NULL;

CREATE TABLE operator_actions (
    id     bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    at     timestamptz NOT NULL DEFAULT now(),
    who    text NOT NULL,
    what   text NOT NULL,
    why    text NOT NULL,
    -- The HTTP status. The row is written first, so an action cut short by a crash has none.
    result int
);

ALTER TABLE accounts
    DROP CONSTRAINT accounts_kind_check,
    ADD CONSTRAINT accounts_kind_check CHECK (kind IN ('issuer', 'bankroll', 'pool', 'claims', 'hold', 'house'));

-- The pools that the house bank has closed or escaped.
CREATE TABLE house_inactive_pools (table_id uuid PRIMARY KEY);

CREATE VIEW rake_allowances AS
SELECT t.id AS table_id, ((SELECT coalesce(sum(r.amount), 0) FROM house_rows r WHERE r.table_id = t.id) - t.rake_taken)::bigint AS amount
FROM tables t;

-- An operation that pays several players has a row for each.
CREATE OR REPLACE VIEW open_operations AS
SELECT 'deposit'::text AS kind, id, table_id, player_id, amount FROM deposit_intents WHERE open
UNION ALL
SELECT 'set_aside', id, table_id, player_id, amount FROM deposit_intents WHERE open
UNION ALL
SELECT 'cash_out', id, table_id, player_id, amount FROM cash_outs WHERE status = 'open'
UNION ALL
SELECT 'set_aside', id, table_id, player_id, amount FROM cash_outs WHERE status = 'open'
UNION ALL
SELECT 'pay_claim', payment_id, table_id, player_id, amount FROM claims WHERE status = 'claimable' AND payment_id IS NOT NULL
UNION ALL
SELECT 'escape', e.id, e.table_id, s.player_id, s.amount
FROM escapes e JOIN escape_shares s ON s.escape_id = e.id
WHERE e.finished_at IS NULL AND e.disposition = 'claims' AND s.cashed_out IS NULL
UNION ALL
SELECT 'release_hold', h.id, h.table_id, s.player_id, s.amount
FROM holds h JOIN hold_shares s ON s.hold_id = h.id WHERE h.status = 'resolving';

-- The same for operations that concern no player.
CREATE VIEW open_table_operations AS
SELECT 'hold'::text AS kind, id, table_id, amount FROM escapes WHERE finished_at IS NULL AND disposition = 'hold'
UNION ALL
SELECT 'collect_rake', t.id, t.id, r.amount
FROM tables t JOIN rake_allowances r ON r.table_id = t.id
WHERE t.status = 'closed' AND t.reconciled_at IS NULL AND r.amount > 0;

CREATE OR REPLACE VIEW house_unrecorded AS
SELECT o.table_id, o.player_id,
       (o.amount * CASE WHEN o.kind = 'deposit' THEN 1 WHEN o.kind IN ('pay_claim', 'release_hold') THEN 0 ELSE -1 END)::bigint AS to_pool,
       (o.amount * CASE WHEN o.kind IN ('set_aside', 'escape', 'release_hold') THEN 1 WHEN o.kind = 'pay_claim' THEN -1 ELSE 0 END)::bigint AS to_claims
FROM (SELECT * FROM open_operations UNION ALL SELECT kind, id, table_id, NULL, amount FROM open_table_operations) o
JOIN house_operations h ON h.kind = o.kind AND h.id = o.id AND h.outcome = 'final';

-- The tables that the reaper may consider at all. It checks again in the transaction that acts.
CREATE VIEW reapable_tables AS
SELECT t.id, t.kind, t.status, t.last_activity, t.probed_clean_at,
       EXISTS (SELECT FROM table_players s WHERE s.table_id = t.id AND s.state <> 'gone' AND s.chip_balance > 0) AS funded
FROM tables t
WHERE t.status <> 'closed' AND t.game_type = 'poker'
  AND coalesce(t.tournament_state, 'finished') IN ('finished', 'cancelled')
  AND NOT EXISTS (SELECT FROM deposit_intents i WHERE i.table_id = t.id AND i.open AND i.created_at > now() - interval '1 hour')
  AND NOT EXISTS (SELECT FROM escapes e WHERE e.table_id = t.id AND e.finished_at IS NULL);

-- Each attempt moves due_at, so the lag is counted from this.
ALTER TABLE outbox ADD COLUMN first_due_at timestamptz NOT NULL DEFAULT now();
