-- +goose Up
-- The vault keeps a balance for each wallet at each table, which records of their results bring up to
-- date. These tables have what the next record needs, so that it never reads a table's history.
ALTER TABLE evm_tables
    -- The number of the last snapshot of the results, which a record of it carries.
    ADD COLUMN sequence bigint NOT NULL DEFAULT 0,
    -- All the rake that the table had taken by that snapshot.
    ADD COLUMN rake bigint NOT NULL DEFAULT 0,
    -- A wallet has asked the vault to leave the table, and has not been answered.
    ADD COLUMN exit_requested boolean NOT NULL DEFAULT false;
CREATE INDEX evm_tables_exit_requested ON evm_tables (vault_id) WHERE exit_requested;

-- One for each wallet that has bought in at a table, whoever its player was. Amounts are chips.
CREATE TABLE evm_accounts (
    table_id   uuid NOT NULL REFERENCES evm_tables,
    wallet     text NOT NULL,
    -- Its credited deposits less its settled cash-outs. Its result is its stack less this.
    paid_in    bigint NOT NULL,
    -- Its result in the last snapshot, and the number of the snapshot that last changed it.
    result     bigint NOT NULL DEFAULT 0,
    changed_in bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, wallet)
);
CREATE INDEX evm_accounts_changed ON evm_accounts (table_id, changed_in);
CREATE INDEX evm_accounts_with_balance ON evm_accounts (table_id) WHERE paid_in + result <> 0;

-- The last moment at which each recent snapshot was found to be the books' results.
CREATE TABLE evm_snapshots (
    table_id uuid NOT NULL REFERENCES evm_tables,
    sequence bigint NOT NULL,
    true_at  timestamptz NOT NULL,
    PRIMARY KEY (table_id, sequence)
);

-- The tables whose records wait for room under their vault's move limit.
CREATE TABLE evm_waiting_records (
    table_id uuid PRIMARY KEY REFERENCES evm_tables,
    -- What the record would move, in the token's smallest units.
    units    numeric NOT NULL,
    since    timestamptz NOT NULL DEFAULT now(),
    asked_at timestamptz NOT NULL DEFAULT now()
);

-- How many of each vault's requests to leave, from the first on, are answered in a final block.
CREATE TABLE evm_answered_exits (
    vault_id bigint PRIMARY KEY REFERENCES evm_vaults,
    requests bigint NOT NULL
);

-- The argument is 1 for a deposit and -1 for a cash-out. A player's wallet cannot change while they
-- have a seat. The table is locked first, as a snapshot locks it, so that the two cannot deadlock.
-- +goose StatementBegin
CREATE FUNCTION count_paid_in() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM evm_tables WHERE table_id = NEW.table_id FOR NO KEY UPDATE;
    IF FOUND THEN
        INSERT INTO evm_accounts AS account (table_id, wallet, paid_in)
        SELECT NEW.table_id, w.address, NEW.amount * TG_ARGV[0]::int FROM wallets w WHERE w.player_id = NEW.player_id AND w.bank = 'evm'
        ON CONFLICT (table_id, wallet) DO UPDATE SET paid_in = account.paid_in + excluded.paid_in;
    END IF;
    RETURN NULL;
END
$$;
-- +goose StatementEnd

-- Tables that are older than these are in vaults of the first version, which take no records.
CREATE TRIGGER deposit_credited AFTER UPDATE OF status ON deposit_intents FOR EACH ROW
WHEN (NEW.status = 'credited' AND OLD.status <> 'credited') EXECUTE FUNCTION count_paid_in('1');
CREATE TRIGGER cash_out_settled AFTER UPDATE OF status ON cash_outs FOR EACH ROW
WHEN (NEW.status IN ('paid', 'claimed') AND OLD.status = 'open') EXECUTE FUNCTION count_paid_in('-1');

ALTER TABLE evm_invitations
    -- In seconds, by the chain's clock. The first version's invitations never expire.
    ADD COLUMN expires_at bigint,
    -- When the vault was last asked whether it was paid after all.
    ADD COLUMN checked_at timestamptz NOT NULL DEFAULT now();
DROP INDEX evm_invitations_unconcluded;
UPDATE evm_invitations i SET concluded = true FROM evm_operations o
WHERE NOT i.concluded AND o.kind = 'deposit' AND o.id = i.id AND o.outcome = 'final';
CREATE INDEX evm_invitations_unconcluded ON evm_invitations (checked_at) WHERE NOT concluded;
CREATE INDEX evm_invitations_by_table ON evm_invitations (table_id);
