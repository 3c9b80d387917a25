package store

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

const (
	// maxFailedSolanaReads is when a listed transaction is taken to be gone from the node. It then holds
	// up nothing, and what it moved counts as unexplained until it can be read.
	maxFailedSolanaReads = 5
	// solanaRewindDepth is how many transactions back a history is listed again.
	solanaRewindDepth = 2000
)

// SolanaAccount names a token account whose history is kept: the vault of a table, or with no table
// the custody account.
type SolanaAccount struct{ Genesis, Custody, TableID string }

// IsCustody reports whether it is the custody account.
func (a SolanaAccount) IsCustody() bool { return a.TableID == "" }

// Key is its name in solana_accounts.
func (a SolanaAccount) Key() string {
	if a.IsCustody() {
		return a.Genesis + ":" + a.Custody
	}
	return a.TableID
}

// SolanaMark is a transaction's place in a history. Its signature may be missing.
type SolanaMark struct {
	Signature string `json:"until,omitempty"`
	Slot      int64  `json:"slot,omitempty"`
}

// SolanaListing is how far an account's transactions have been listed. A node lists the newest first,
// so a long history takes several calls to get down to the mark.
type SolanaListing struct {
	// Everything up to the mark is listed.
	SolanaMark
	// While those calls go on, everything after Before and up to Top is listed too.
	Before string     `json:"before,omitempty"`
	Top    SolanaMark `json:"top,omitzero"`

	revision int64
}

// SolanaLanding is a successful transaction that names an account.
type SolanaLanding struct {
	Signature string
	Slot      int64
	// DepositID is the deposit that its memo names, if the node lists one.
	DepositID string
	// SealedKind and SealedID are the operation that its memo names under the bank's seal, if it does.
	SealedKind bank.Kind
	SealedID   string
}

// solanaAccount reads an account's row. One that has none has no history yet.
func solanaAccount(ctx context.Context, q *db.Queries, account SolanaAccount) (row db.SolanaAccount, listing SolanaListing, err error) {
	row, err = q.SolanaAccount(ctx, account.Key())
	if errors.Is(err, ErrNotFound) {
		return db.SolanaAccount{}, listing, nil
	} else if err != nil {
		return row, listing, err
	}
	listing.revision = row.Revision
	err = json.Unmarshal(row.Listing, &listing)
	return row, listing, err
}

// SolanaListing reads how far an account's transactions have been listed.
func (s *Store) SolanaListing(ctx context.Context, account SolanaAccount) (SolanaListing, error) {
	_, listing, err := solanaAccount(ctx, s.q, account)
	return listing, err
}

// AddSolanaLandings stores some listed transactions as unread. It also stores how far the listing has
// come with them, unless another reader has moved it.
func (s *Store) AddSolanaLandings(ctx context.Context, account SolanaAccount, landings []SolanaLanding, listing *SolanaListing) error {
	rows := db.InsertSolanaLandingsParams{Account: account.Key()}
	for _, landed := range landings {
		rows.Signatures = append(rows.Signatures, landed.Signature)
		rows.Slots = append(rows.Slots, landed.Slot)
		rows.DepositIds = append(rows.DepositIds, landed.DepositID)
		rows.SealedKinds = append(rows.SealedKinds, string(landed.SealedKind))
		rows.SealedIds = append(rows.SealedIds, landed.SealedID)
	}
	return s.inTx(ctx, func(q *db.Queries) error {
		if err := lockSolanaAccount(ctx, q, account); err != nil {
			return err
		}
		if err := q.InsertSolanaLandings(ctx, rows); err != nil {
			return err
		}
		saved := db.SaveSolanaListingParams{Account: account.Key(), Listing: mustJSON(listing), Revision: listing.revision}
		// A reader that was overtaken keeps its old revision, so that none of its later pages undoes a rewind.
		changed, err := q.SaveSolanaListing(ctx, saved)
		listing.revision += changed
		return err
	})
}

func lockSolanaAccount(ctx context.Context, q *db.Queries, account SolanaAccount) error {
	if err := q.InsertSolanaAccount(ctx, account.Key()); err != nil {
		return err
	}
	return q.LockSolanaAccount(ctx, account.Key())
}

// RewindSolanaHistory has an account's recent history listed again, and a few transactions that could
// not be read tried again. A node that lacked them may have them now.
func (s *Store) RewindSolanaHistory(ctx context.Context, account SolanaAccount) error {
	const retried = 3
	err := s.q.RetrySolanaReads(ctx, db.RetrySolanaReadsParams{Account: account.Key(), MaxFailedReads: maxFailedSolanaReads, Most: retried})
	if err != nil {
		return err
	}
	return s.q.RewindSolanaListing(ctx, db.RewindSolanaListingParams{Account: account.Key(), Depth: solanaRewindDepth})
}

// SettleListedSolanaOperations makes final the pending operations that an account's history lists.
func (s *Store) SettleListedSolanaOperations(ctx context.Context, account SolanaAccount) error {
	rows, err := s.q.ListedSolanaOperations(ctx, account.Key())
	for i := 0; i < len(rows) && err == nil; i++ {
		_, err = s.SettleSolanaTransaction(ctx, rows[i].Signature, rows[i].Slot)
	}
	return err
}

// UnreadSolanaLandings lists the oldest transactions that are yet to be read.
func (s *Store) UnreadSolanaLandings(ctx context.Context, account SolanaAccount, most int) ([]SolanaLanding, error) {
	rows, err := s.q.UnreadSolanaLandings(ctx, db.UnreadSolanaLandingsParams{Account: account.Key(), MaxFailedReads: maxFailedSolanaReads, Most: most})
	landings := make([]SolanaLanding, len(rows))
	for i, row := range rows {
		landings[i] = SolanaLanding{Signature: row.Signature, Slot: row.Slot}
	}
	return landings, err
}

// UnreadSolanaPayments is [Store.UnreadSolanaLandings] for those whose memos name a deposit.
func (s *Store) UnreadSolanaPayments(ctx context.Context, account SolanaAccount, depositID string, most int) ([]SolanaLanding, error) {
	rows, err := s.q.UnreadSolanaPayments(ctx, db.UnreadSolanaPaymentsParams{
		Account: account.Key(), DepositID: depositID, MaxFailedReads: maxFailedSolanaReads, Most: most,
	})
	landings := make([]SolanaLanding, len(rows))
	for i, row := range rows {
		landings[i] = SolanaLanding{Signature: row.Signature, Slot: row.Slot, DepositID: depositID}
	}
	return landings, err
}

// FailSolanaRead counts that a listed transaction could not be read.
func (s *Store) FailSolanaRead(ctx context.Context, account SolanaAccount, signature string) error {
	return s.q.FailSolanaRead(ctx, db.FailSolanaReadParams{Account: account.Key(), Signature: signature})
}

// enterSolanaHistory stores what a transaction moved, and reports whether that is news.
func enterSolanaHistory(ctx context.Context, q *db.Queries, account SolanaAccount, t SolanaTransfer) (fresh bool, err error) {
	if err := lockSolanaAccount(ctx, q, account); err != nil {
		return false, err
	}
	rows, err := q.EnterSolanaHistory(ctx, db.EnterSolanaHistoryParams{Account: account.Key(), Signature: t.Signature, Slot: t.Slot, Units: t.Units})
	if err != nil || rows == 0 {
		return false, err
	}
	return true, q.AddToSolanaTotal(ctx, db.AddToSolanaTotalParams{Account: account.Key(), Units: t.Units, Slot: t.Slot})
}

// LastSolanaSlot is the newest slot in an account's history.
func (s *Store) LastSolanaSlot(ctx context.Context, account SolanaAccount) (int64, error) {
	return s.q.LastSolanaSlot(ctx, account.Key())
}

// SolanaListed reports whether an account's history has a transaction.
func (s *Store) SolanaListed(ctx context.Context, account SolanaAccount, signature string) (bool, error) {
	return s.q.SolanaListed(ctx, db.SolanaListedParams{Account: account.Key(), Signature: signature})
}

// HasSolanaUnknown reports whether an account's history has something that the bank signed or
// invited, and that the books lack.
func (s *Store) HasSolanaUnknown(ctx context.Context, account SolanaAccount) (bool, error) {
	return s.q.HasSolanaUnknown(ctx, account.Key())
}

// SolanaCheck sets an account's balance at a slot against its history.
type SolanaCheck struct {
	// Unexplained is how much more the account held than its history adds up to. Accepted is what that
	// was when no payment of the bank's can have been the cause.
	Unexplained, Accepted int64
	// Backlog means that transactions are waiting to be listed or read.
	Backlog bool
	// Pending means that a transaction of the bank's, which changes the balance, may have landed unseen.
	Pending bool

	slot, total int64
}

// Agrees reports whether the history accounts for every change to the balance since the last check.
func (c SolanaCheck) Agrees() bool { return !c.Backlog && c.Unexplained == c.Accepted }

// CheckSolanaBalance compares the balance that an account had at a slot with its history.
func (s *Store) CheckSolanaBalance(ctx context.Context, account SolanaAccount, slot, balance int64) (check SolanaCheck, err error) {
	err = s.inSnapshot(ctx, func(q *db.Queries) error {
		row, listing, err := solanaAccount(ctx, q, account)
		if err != nil {
			return err
		}
		since, err := q.SolanaUnitsAfter(ctx, db.SolanaUnitsAfterParams{Account: account.Key(), Slot: slot})
		if err != nil {
			return err
		}
		unread, err := q.UnreadSolanaLandings(ctx, db.UnreadSolanaLandingsParams{Account: account.Key(), MaxFailedReads: maxFailedSolanaReads, Most: 1})
		if err != nil {
			return err
		}
		pending, err := pendingSolanaOperations(ctx, q, account)
		check = SolanaCheck{
			Unexplained: balance - (row.Total - since),
			Accepted:    row.Unexplained,
			Backlog:     len(unread) > 0 || listing.Before != "",
			Pending:     len(pending) > 0,
			slot:        slot,
			total:       row.Total,
		}
		return err
	})
	return check, err
}

// AcceptSolanaCheck stores what a check left unexplained, unless the history has changed since.
func (s *Store) AcceptSolanaCheck(ctx context.Context, account SolanaAccount, check SolanaCheck) error {
	if err := s.q.InsertSolanaAccount(ctx, account.Key()); err != nil {
		return err
	}
	return s.q.SaveSolanaCheck(ctx, db.SaveSolanaCheckParams{Account: account.Key(), Unexplained: check.Unexplained, Slot: check.slot, Total: check.total})
}
