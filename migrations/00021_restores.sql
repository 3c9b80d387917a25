-- +goose Up
-- A chain may owe money to a wallet whose player a backup lacks. A stand-in player, who has no key,
-- owns that money, and whoever proves the same wallet sees and redeems the stand-in's claims.
ALTER TABLE wallets
    ADD COLUMN stand_in boolean NOT NULL DEFAULT false,
    DROP CONSTRAINT wallets_one_player_each,
    ADD CONSTRAINT wallets_one_player_each UNIQUE (bank, address, stand_in);

-- Whose claims each player has, beside their own.
CREATE VIEW stand_ins AS
SELECT proved.player_id, stand_in.player_id AS stand_in_id
FROM wallets proved JOIN wallets stand_in ON stand_in.bank = proved.bank AND stand_in.address = proved.address AND stand_in.stand_in
WHERE NOT proved.stand_in;

CREATE OR REPLACE VIEW solana_payers AS
SELECT w.address, w.player_id FROM wallets w
WHERE w.bank = 'solana' AND NOT EXISTS (SELECT FROM stand_ins s WHERE s.stand_in_id = w.player_id)
UNION ALL
SELECT f.address, f.player_id FROM former_wallets f
WHERE f.bank = 'solana' AND NOT EXISTS (SELECT FROM wallets w WHERE w.bank = f.bank AND w.address = f.address);

-- A restore frees a table's seats at once, and leaves its money to an escape that is decided already.
ALTER TABLE escapes
    ADD COLUMN restored boolean NOT NULL DEFAULT false,
    -- Money for its hold that has left the pool already.
    ADD COLUMN held_already bigint NOT NULL DEFAULT 0 CHECK (held_already >= 0);

-- Such an escape sets aside each share that is sure by itself, under the share's seat_id, and holds the rest.
ALTER TABLE escape_shares ADD COLUMN set_aside boolean NOT NULL DEFAULT false;

-- What the books and the chain said of each wallet at a table that a restore closed. Amounts are chips.
CREATE TABLE restored_sides (
    escape_id uuid NOT NULL REFERENCES escapes ON DELETE CASCADE,
    wallet    text NOT NULL,
    player_id uuid NOT NULL REFERENCES players,
    stack     bigint NOT NULL,
    deposited bigint NOT NULL,
    paid      bigint NOT NULL,
    recorded  bigint,
    claimed   bigint NOT NULL,
    PRIMARY KEY (escape_id, wallet)
);
CREATE INDEX restored_sides_by_player ON restored_sides (player_id);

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
SELECT CASE WHEN s.set_aside THEN 'set_aside' ELSE 'escape' END, CASE WHEN s.set_aside THEN s.seat_id ELSE e.id END, e.table_id, s.player_id, s.amount
FROM escapes e JOIN escape_shares s ON s.escape_id = e.id
WHERE e.finished_at IS NULL AND (e.disposition = 'claims' OR s.set_aside) AND s.cashed_out IS NULL
UNION ALL
SELECT 'release_hold', h.id, h.table_id, s.player_id, s.amount
FROM holds h JOIN hold_shares s ON s.hold_id = h.id WHERE h.status = 'resolving';

-- The money that a restore found in a table's pool for its players, until its escape has ended.
CREATE VIEW restored_money AS
SELECT e.table_id,
       ((SELECT coalesce(sum(s.amount), 0) FROM escape_shares s WHERE s.escape_id = e.id AND s.set_aside)
        + CASE e.disposition WHEN 'hold' THEN e.amount - r.amount ELSE 0 END)::bigint AS amount
FROM escapes e JOIN rake_allowances r ON r.table_id = e.table_id
WHERE e.restored AND e.finished_at IS NULL;

-- Its one row lets a worker see that a restore came between its question to a chain and the answer.
CREATE TABLE restore_count (restores bigint NOT NULL);
INSERT INTO restore_count VALUES (0);
