-- +goose Up
-- A worker of the last release may still run. What it entered while the histories were being copied would
-- be missing from them, and be counted again. Afterwards it can change nothing, for want of read_until.
LOCK TABLE solana_vaults IN ACCESS EXCLUSIVE MODE;

-- A token account whose history the bank keeps: a table's vault, or a custody account.
CREATE TABLE solana_accounts (
    -- The table's id, or the genesis hash and the custody account's address with a colon between.
    account      text PRIMARY KEY,
    -- How far its transactions have been listed. The revision rises with each change to that.
    listing      jsonb NOT NULL DEFAULT '{}',
    revision     bigint NOT NULL DEFAULT 0,
    -- The identity of the database in which its recent history was last listed again.
    rewound_in   text NOT NULL DEFAULT '',
    -- The sum of its history.
    total        bigint NOT NULL DEFAULT 0,
    -- How much more than its history it held at checked_slot, when no payment can have been the cause.
    unexplained  bigint NOT NULL DEFAULT 0,
    checked_slot bigint NOT NULL DEFAULT 0
);

-- Each successful transaction that names an account. Listing them is cheap, and reading one takes a call.
CREATE TABLE solana_history (
    account      text NOT NULL REFERENCES solana_accounts,
    signature    text NOT NULL,
    slot         bigint NOT NULL,
    -- The deposit that its memo names, which lets a payment be read ahead of a flood.
    deposit_id   uuid,
    -- The operation that its memo names under the bank's seal. Anyone can copy such a memo, but not make one.
    sealed_kind  text,
    sealed_id    uuid,
    -- What it added to the account, once it has been read.
    units        bigint,
    failed_reads int NOT NULL DEFAULT 0,
    PRIMARY KEY (account, signature)
);
CREATE INDEX solana_history_by_slot ON solana_history (account, slot);
CREATE INDEX solana_history_unread ON solana_history (account, failed_reads, slot) WHERE units IS NULL;
CREATE INDEX solana_history_unread_deposits ON solana_history (deposit_id, slot) WHERE units IS NULL AND deposit_id IS NOT NULL;
CREATE INDEX solana_history_unread_sealed ON solana_history (account, slot) WHERE units IS NULL AND sealed_id IS NOT NULL;

-- What the bank signed or invited, and this database has no row for. It is in the history, and not in the books.
CREATE TABLE solana_unknown (
    account   text NOT NULL REFERENCES solana_accounts,
    signature text NOT NULL,
    slot      bigint NOT NULL,
    units     bigint NOT NULL,
    memo      text NOT NULL,
    -- The wallet that paid an invitation. It is empty for a transaction of the bank's own.
    sender    text NOT NULL,
    PRIMARY KEY (account, signature, memo)
);

-- The transactions that failed or expired, so that one which lands after all is recognised.
CREATE TABLE solana_retired (
    signature    text PRIMARY KEY,
    kind         text NOT NULL,
    operation_id uuid NOT NULL,
    retired_at   timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (kind, operation_id) REFERENCES solana_operations
);

-- What a player's wallet has sent that paid no deposit and is not a claim yet. The part in the vault
-- counts in solana_vaults.late.
CREATE TABLE solana_strays (
    table_id      uuid NOT NULL REFERENCES solana_vaults,
    player_id     uuid NOT NULL REFERENCES players,
    in_vault      bigint NOT NULL DEFAULT 0 CHECK (in_vault >= 0),
    in_custody    bigint NOT NULL DEFAULT 0 CHECK (in_custody >= 0),
    -- When a sum below the table's smallest buy-in may next become a claim.
    next_small_at timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (table_id, player_id)
);
CREATE INDEX solana_strays_in_custody ON solana_strays (player_id) WHERE in_custody > 0;
CREATE INDEX solana_balances_owed ON solana_balances (genesis, custody) WHERE units > 0;

-- The wallets whose token account the operator has paid for, each with the payment that made it.
CREATE TABLE solana_rent_grants (
    custody      text NOT NULL,
    wallet       text NOT NULL,
    operation_id uuid NOT NULL,
    granted_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (custody, wallet)
);
CREATE INDEX solana_rent_grants_by_age ON solana_rent_grants (custody, granted_at);

-- The wallets that players have replaced. What comes from one is still that player's.
CREATE TABLE former_wallets (
    bank      text NOT NULL,
    address   text NOT NULL,
    player_id uuid NOT NULL REFERENCES players,
    PRIMARY KEY (bank, address)
);

CREATE VIEW solana_payers AS
SELECT address, player_id FROM wallets WHERE bank = 'solana'
UNION ALL
SELECT f.address, f.player_id FROM former_wallets f
WHERE f.bank = 'solana' AND NOT EXISTS (SELECT FROM wallets w WHERE w.bank = f.bank AND w.address = f.address);

INSERT INTO former_wallets (bank, address, player_id)
SELECT 'solana', wallet, player_id FROM solana_operations WHERE kind = 'deposit' AND player_id IS NOT NULL
ON CONFLICT DO NOTHING;

-- The histories begin with what the books have so far.
INSERT INTO solana_accounts (account, listing)
SELECT v.table_id::text, jsonb_build_object(
    'until', v.read_until,
    'slot', coalesce((SELECT e.slot FROM solana_entries e WHERE e.table_id = v.table_id AND e.signature = v.read_until), 0))
FROM solana_vaults v;
INSERT INTO solana_accounts (account) SELECT DISTINCT genesis || ':' || custody FROM solana_vaults;

INSERT INTO solana_history (account, signature, slot, units) SELECT table_id::text, signature, slot, units FROM solana_entries;
INSERT INTO solana_history (account, signature, slot, units)
SELECT v.genesis || ':' || v.custody, e.signature, e.slot,
       (SELECT coalesce(sum((c ->> 'units')::bigint), 0) FROM jsonb_array_elements(o.effect -> 'credits') c)
       - coalesce((o.effect #>> '{debit,units}')::bigint, 0)
FROM solana_operations o
JOIN solana_entries e ON e.table_id = o.table_id AND e.signature = o.signature
JOIN solana_vaults v ON v.table_id = o.table_id
WHERE o.effect -> 'credits' IS NOT NULL OR o.effect -> 'debit' IS NOT NULL;
UPDATE solana_accounts a SET total = (SELECT coalesce(sum(h.units), 0) FROM solana_history h WHERE h.account = a.account);

ALTER TABLE solana_vaults DROP COLUMN read_until;

-- A transaction can have several senders, and each can pay more than a deposit.
ALTER TABLE solana_entries DROP CONSTRAINT solana_entries_pkey, ADD PRIMARY KEY (table_id, signature, sender, counted_as);
DROP INDEX solana_entries_by_slot;
CREATE INDEX solana_entries_uninvited ON solana_entries (table_id) WHERE counted_as = 'uninvited';

-- What a late payment had beyond whole chips was counted as uninvited, with no entry of its own. With
-- one, the sweep gives it to its sender, as it does every uninvited payment from a proved wallet.
INSERT INTO solana_entries (table_id, signature, slot, units, counted_as, sender)
SELECT e.table_id, e.signature, e.slot, e.units % v.units_per_chip, 'uninvited', e.sender
FROM solana_entries e JOIN solana_vaults v USING (table_id)
WHERE e.counted_as = 'late' AND e.units % v.units_per_chip > 0;
UPDATE solana_entries e SET units = e.units - e.units % v.units_per_chip
FROM solana_vaults v WHERE v.table_id = e.table_id AND e.counted_as = 'late';

-- A late payment from a replaced wallet was left in custody with no claim. It is now listed again.
UPDATE solana_operations o SET acknowledged = false
WHERE o.kind = 'late_payment' AND o.acknowledged AND NOT EXISTS (SELECT FROM claims c WHERE c.id = o.id);
