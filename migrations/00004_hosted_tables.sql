-- +goose Up
ALTER TABLE tables
    DROP CONSTRAINT tables_kind_check,
    ADD CONSTRAINT tables_kind_check CHECK (kind IN ('lobby', 'hosted')),
    ADD COLUMN bank text NOT NULL DEFAULT 'house',
    ADD COLUMN host_id uuid REFERENCES players,
    ADD COLUMN ante bigint NOT NULL DEFAULT 0 CHECK (ante >= 0),
    ADD COLUMN rake_basis_points bigint NOT NULL DEFAULT 0 CHECK (rake_basis_points BETWEEN 0 AND 10000),
    ADD COLUMN rake_cap bigint NOT NULL DEFAULT 0 CHECK (rake_cap >= 0),
    -- 0 stands for the server's setting.
    ADD COLUMN bust_rebuy_window_seconds bigint NOT NULL DEFAULT 0 CHECK (bust_rebuy_window_seconds >= 0),
    -- Counts the movements begun in or out of the pool. A check of the pool that sees it change has no verdict.
    ADD COLUMN movements bigint NOT NULL DEFAULT 0,
    ADD CONSTRAINT tables_hosted_with_host CHECK ((kind = 'hosted') = (host_id IS NOT NULL));
CREATE INDEX tables_by_host ON tables (host_id) WHERE status <> 'closed';

ALTER TABLE table_players
    ADD COLUMN advisor text,
    ADD COLUMN blind_debt text CHECK (blind_debt IN ('owed', 'asked', 'posting', 'waiting')),
    ADD COLUMN blind_deadline timestamptz,
    ADD CONSTRAINT table_players_asked_with_deadline CHECK ((blind_debt IS NOT DISTINCT FROM 'asked') = (blind_deadline IS NOT NULL)),
    ADD CONSTRAINT table_players_gone_has_no_advisor CHECK (state <> 'gone' OR advisor IS NULL);

ALTER TABLE windows
    DROP CONSTRAINT windows_kind_check,
    ADD CONSTRAINT windows_kind_check CHECK (kind IN ('disconnect', 'bust_rebuy', 'reservation')),
    -- A deposit whose payment was not seen has extended the window, which it may do once.
    ADD COLUMN promised boolean NOT NULL DEFAULT false;

-- The W3C trace context of the request that wrote the row.
ALTER TABLE outbox ADD COLUMN trace jsonb NOT NULL DEFAULT '{}';

-- Rake, one row for each raked hand. It stays in the table's pool until it is collected.
CREATE TABLE house_rows (
    hand_id    uuid PRIMARY KEY,
    table_id   uuid NOT NULL REFERENCES tables,
    amount     bigint NOT NULL CHECK (amount > 0),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX house_rows_by_table ON house_rows (table_id) INCLUDE (amount);

CREATE TABLE deposit_intents (
    id         uuid PRIMARY KEY,
    table_id   uuid NOT NULL REFERENCES tables,
    seat_id    uuid NOT NULL REFERENCES table_players,
    player_id  uuid NOT NULL REFERENCES players,
    request_id text NOT NULL,
    amount     bigint NOT NULL CHECK (amount > 0),
    status     text NOT NULL DEFAULT 'pending'
               CHECK (status IN ('pending', 'seen', 'landed', 'credited', 'failed', 'orphaned', 'claimed')),
    open       boolean NOT NULL GENERATED ALWAYS AS (status IN ('pending', 'seen', 'landed', 'orphaned')) STORED,
    deadline   timestamptz NOT NULL,
    stack      bigint,
    failure    text,
    created_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT deposit_intents_one_for_each_request UNIQUE (player_id, request_id),
    CONSTRAINT deposit_intents_credited_with_stack CHECK ((status = 'credited') = (stack IS NOT NULL)),
    CONSTRAINT deposit_intents_failed_with_cause CHECK ((status = 'failed') = (failure IS NOT NULL))
);
CREATE UNIQUE INDEX deposit_intents_one_open_for_each_seat ON deposit_intents (table_id, seat_id) WHERE open;

CREATE TABLE cash_outs (
    -- A seat is cashed out once.
    id         uuid PRIMARY KEY REFERENCES table_players,
    table_id   uuid NOT NULL REFERENCES tables,
    player_id  uuid NOT NULL REFERENCES players,
    amount     bigint NOT NULL CHECK (amount > 0),
    status     text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'paid', 'claimed')),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX cash_outs_open ON cash_outs (table_id) WHERE status = 'open';

CREATE TABLE claims (
    -- The id of the deposit or the seat whose money it is, so that neither can make two.
    id         uuid PRIMARY KEY,
    table_id   uuid NOT NULL REFERENCES tables,
    player_id  uuid NOT NULL REFERENCES players,
    amount     bigint NOT NULL CHECK (amount > 0),
    source     text NOT NULL,
    status     text NOT NULL DEFAULT 'claimable' CHECK (status IN ('held', 'claimable', 'paid')),
    -- The bank operation that is paying it. One that the bank refuses is replaced by a new one.
    payment_id uuid,
    created_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT claims_paid_by_a_payment CHECK (status = 'claimable' OR (status = 'paid') = (payment_id IS NOT NULL))
);
CREATE INDEX claims_by_player ON claims (player_id);
CREATE INDEX claims_redeeming ON claims (id) WHERE status = 'claimable' AND payment_id IS NOT NULL;

-- Every bank operation that may have happened, and that the rows above do not reflect yet.
CREATE VIEW open_operations AS
SELECT 'deposit'::text AS kind, id, table_id, player_id, amount FROM deposit_intents WHERE open
UNION ALL
SELECT 'set_aside', id, table_id, player_id, amount FROM deposit_intents WHERE open
UNION ALL
SELECT 'cash_out', id, table_id, player_id, amount FROM cash_outs WHERE status = 'open'
UNION ALL
SELECT 'set_aside', id, table_id, player_id, amount FROM cash_outs WHERE status = 'open'
UNION ALL
SELECT 'pay_claim', payment_id, table_id, player_id, amount FROM claims WHERE status = 'claimable' AND payment_id IS NOT NULL;

ALTER TABLE accounts
    DROP CONSTRAINT accounts_kind_check,
    ADD CONSTRAINT accounts_kind_check CHECK (kind IN ('issuer', 'bankroll', 'pool', 'claims'));
INSERT INTO accounts (kind, owner_id) SELECT 'claims', id FROM players;

-- The house bank's verdict on each operation: what a chain would know of a transaction.
CREATE TABLE house_operations (
    kind    text NOT NULL,
    id      uuid NOT NULL,
    outcome text NOT NULL CHECK (outcome IN ('final', 'short', 'cancelled')),
    PRIMARY KEY (kind, id)
);

-- What the open operations have done to the house bank's pools and claims accounts.
CREATE VIEW house_unrecorded AS
SELECT o.table_id, o.player_id,
       (o.amount * CASE o.kind WHEN 'deposit' THEN 1 WHEN 'pay_claim' THEN 0 ELSE -1 END)::bigint AS to_pool,
       (o.amount * CASE o.kind WHEN 'set_aside' THEN 1 WHEN 'pay_claim' THEN -1 ELSE 0 END)::bigint AS to_claims
FROM open_operations o JOIN house_operations h ON h.kind = o.kind AND h.id = o.id AND h.outcome = 'final';

-- Where each player's house chips are.
CREATE VIEW house_holdings AS
SELECT p.id AS player_id, s.table_id, bankroll.balance AS bankroll, coalesce(s.chip_balance, 0)::bigint AS at_table,
       (claims.balance + coalesce(u.to_pool, 0))::bigint AS elsewhere
FROM players p
JOIN accounts bankroll ON bankroll.kind = 'bankroll' AND bankroll.owner_id = p.id
JOIN accounts claims ON claims.kind = 'claims' AND claims.owner_id = p.id
LEFT JOIN table_players s ON s.player_id = p.id AND s.state <> 'gone'
LEFT JOIN (SELECT player_id, sum(to_pool) AS to_pool FROM house_unrecorded GROUP BY player_id) u ON u.player_id = p.id;
