package store

import (
	"context"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// SolanaOperatorHistory is how far this database knows its Solana operator's transactions.
type SolanaOperatorHistory db.SolanaOperatorHistory

// SolanaOperatorHistory returns [ErrNotFound] until [Store.BeginSolanaWait] has been called under the
// database's present identity.
func (s *Store) SolanaOperatorHistory(ctx context.Context, custody SolanaAccount) (SolanaOperatorHistory, error) {
	row, err := s.q.SolanaOperatorHistory(ctx, db.SolanaOperatorHistoryParams{Genesis: custody.Genesis, Custody: custody.Custody})
	return SolanaOperatorHistory(row), err
}

// BeginSolanaWait stores the last height at which what was signed before the database got that identity
// can land, unless one is stored.
func (s *Store) BeginSolanaWait(ctx context.Context, custody SolanaAccount, identity string, height int64) error {
	return s.q.BeginSolanaWait(ctx, db.BeginSolanaWaitParams{Genesis: custody.Genesis, Custody: custody.Custody, DatabaseID: identity, WaitHeight: height})
}

// CoverSolanaSlots stores a history's CoveredSlot and Waited.
func (s *Store) CoverSolanaSlots(ctx context.Context, h SolanaOperatorHistory) error {
	return s.q.CoverSolanaSlots(ctx, db.CoverSolanaSlotsParams{
		Genesis: h.Genesis, Custody: h.Custody, DatabaseID: h.DatabaseID, CoveredSlot: h.CoveredSlot, Waited: h.Waited,
	})
}

// MoveSolanaKnownSlot stores a history's KnownSlot and Ahead.
func (s *Store) MoveSolanaKnownSlot(ctx context.Context, h SolanaOperatorHistory) error {
	return moveSolanaKnownSlot(ctx, s.q, h)
}

func moveSolanaKnownSlot(ctx context.Context, q *db.Queries, h SolanaOperatorHistory) error {
	return q.MoveSolanaKnownSlot(ctx, db.MoveSolanaKnownSlotParams{
		Genesis: h.Genesis, Custody: h.Custody, DatabaseID: h.DatabaseID, KnownSlot: h.KnownSlot, Ahead: h.Ahead,
	})
}

// UnknownSolanaSignatures returns those of the signatures that are no operation's.
func (s *Store) UnknownSolanaSignatures(ctx context.Context, signatures []string) ([]string, error) {
	return s.q.UnknownSolanaSignatures(ctx, signatures)
}

// SolanaCompared reports whether whatever lost commits did with a table's money in that account has
// been read. A table that was made in this database has had no such commits.
func (s *Store) SolanaCompared(ctx context.Context, tableID string, account SolanaAccount) (bool, error) {
	return s.q.SolanaCompared(ctx, db.SolanaComparedParams{TableID: tableID, Account: account.Key()})
}

// SolanaTableUnused reports whether a table was made in this database, and the bank has not touched it.
func (s *Store) SolanaTableUnused(ctx context.Context, tableID string) (bool, error) {
	return s.q.SolanaTableUnused(ctx, tableID)
}

// MarkSolanaCompared makes [Store.SolanaCompared] true of an account, unless the database no longer has that identity.
func (s *Store) MarkSolanaCompared(ctx context.Context, account SolanaAccount, identity string, short bool) error {
	return s.q.MarkSolanaCompared(ctx, db.MarkSolanaComparedParams{Account: account.Key(), DatabaseID: identity, Short: short})
}

// SolanaComparedShort reports whether an account held less than its history explains when it was last compared.
func (s *Store) SolanaComparedShort(ctx context.Context, account SolanaAccount) (bool, error) {
	return s.q.SolanaComparedShort(ctx, account.Key())
}

// SolanaMayHaveUnsealed reports whether an earlier release, whose memos had no seal, can have used an
// account in commits that were lost. It cannot once the account has been compared.
func (s *Store) SolanaMayHaveUnsealed(ctx context.Context, account SolanaAccount) (bool, error) {
	return s.q.SolanaMayHaveUnsealed(ctx, account.Key())
}

// RewindSolanaListingOnce has an account's recent history listed again, once for each identity of the
// database. A long listing takes several calls, and would never end if each began it anew.
func (s *Store) RewindSolanaListingOnce(ctx context.Context, account SolanaAccount, identity string) error {
	if err := s.q.InsertSolanaAccount(ctx, account.Key()); err != nil {
		return err
	}
	return s.q.RewindSolanaListing(ctx, db.RewindSolanaListingParams{Account: account.Key(), Depth: solanaRewindDepth, OnceIn: &identity})
}

// UnreadSolanaSuspects lists the unread transactions whose sealed memos lost commits may have written.
// Those after the known slot are listed even if they have been given up on.
func (s *Store) UnreadSolanaSuspects(ctx context.Context, account SolanaAccount, knownSlot int64, most int) ([]SolanaLanding, error) {
	rows, err := s.q.UnreadSolanaSuspects(ctx, db.UnreadSolanaSuspectsParams{
		Account: account.Key(), KnownSlot: knownSlot, MaxFailedReads: maxFailedSolanaReads, Most: most,
	})
	landings := make([]SolanaLanding, len(rows))
	for i, row := range rows {
		landings[i] = SolanaLanding{Signature: row.Signature, Slot: row.Slot}
	}
	return landings, err
}

// requireCompared keeps an operation that was checked against one database from beginning in the one
// that has replaced it.
func (v *vaultBooks) requireCompared(ctx context.Context, kind bank.Kind) error {
	source := v.Account()
	if SolanaFromCustody(kind) {
		source = v.CustodyAccount()
	}
	compared, err := v.q.SolanaCompared(ctx, db.SolanaComparedParams{TableID: v.TableID, Account: source.Key()})
	if err == nil && !compared {
		err = fmt.Errorf("%w: the database has just been replaced or restarted", bank.ErrNotReady)
	}
	return err
}

// SolanaFromCustody reports whether an operation of that kind draws on custody, and not on a vault.
func SolanaFromCustody(kind bank.Kind) bool {
	return kind == bank.PayClaim || kind == bank.ReleaseHold || kind == SolanaHouseShare
}

// SolanaUnreadAfter reports whether an account's history lists a transaction after that slot that has
// not been read, even one that has been given up on.
func (s *Store) SolanaUnreadAfter(ctx context.Context, account SolanaAccount, slot int64) (bool, error) {
	return s.q.SolanaUnreadAfter(ctx, db.SolanaUnreadAfterParams{Account: account.Key(), Slot: slot})
}

// AnySolanaUnknown is [Store.HasSolanaUnknown] for a custody account and all of its vaults.
func (s *Store) AnySolanaUnknown(ctx context.Context, custody SolanaAccount) (bool, error) {
	return s.q.AnySolanaUnknown(ctx, db.AnySolanaUnknownParams{Genesis: custody.Genesis, Custody: custody.Custody})
}
