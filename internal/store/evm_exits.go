package store

import (
	"context"
	"errors"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/table"
)

// AnsweredEVMExits is how many of a vault's requests to leave, from the first on, need no more looking at.
func (s *Store) AnsweredEVMExits(ctx context.Context, vaultID int64) (int64, error) {
	return s.q.AnsweredEVMExits(ctx, vaultID)
}

// NoteEVMExits stores that number, and which tables have an open request. It returns those of them that
// the database has in the vault.
func (s *Store) NoteEVMExits(ctx context.Context, vaultID, answered int64, tableIDs []string) (known []string, err error) {
	// A nil list would be NULL, in which nothing is known to be missing.
	return s.q.NoteEVMExits(ctx, db.NoteEVMExitsParams{VaultID: vaultID, Answered: answered, TableIds: append([]string{}, tableIDs...)})
}

// UnconcludedEVMTables lists the tables of a vault that are not closed, or have a hold with no split.
func (s *Store) UnconcludedEVMTables(ctx context.Context, vaultID int64) ([]string, error) {
	return s.q.UnconcludedEVMTables(ctx, vaultID)
}

// StayingPlayerOf returns the player whose EVM wallet that is, if they have a seat at the table and are not
// leaving it already. Otherwise it returns [ErrNotFound].
func (s *Store) StayingPlayerOf(ctx context.Context, tableID, wallet string) (string, error) {
	return s.q.StayingPlayerOf(ctx, db.StayingPlayerOfParams{TableID: tableID, Wallet: wallet})
}

// recordedBalances works out whose a table's money is in a stopped vault, from its wallets' recorded results.
// The vault's own balances will not do, since anyone can release them at any time.
func recordedBalances(ctx context.Context, q *db.Queries, escapeID string, results map[string]int64) ([]db.RecordedBalancesRow, error) {
	which := db.RecordedBalancesParams{EscapeID: escapeID}
	for wallet, result := range results {
		which.Wallets = append(which.Wallets, wallet)
		which.Results = append(which.Results, result)
	}
	return q.RecordedBalances(ctx, which)
}

// EscapeAsRecorded has an escape that a stopped vault can no longer carry out end in claims of the recorded
// balances, whatever was decided for it. It can be repeated.
func (s *Store) EscapeAsRecorded(ctx context.Context, escapeID string, results map[string]int64) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		balances, err := recordedBalances(ctx, q, escapeID, results)
		if err != nil {
			return err
		}
		shares := db.ReplaceEscapeSharesParams{EscapeID: escapeID, PlayerIds: []string{}}
		var total int64
		for _, balance := range balances {
			shares.PlayerIds = append(shares.PlayerIds, balance.PlayerID)
			shares.Amounts = append(shares.Amounts, balance.Amount)
			total += balance.Amount
		}
		unfinished, err := q.RedecideEscape(ctx, db.RedecideEscapeParams{ID: escapeID, Reason: table.ReasonVaultStopped, Amount: total})
		if err != nil || unfinished == 0 {
			return err
		}
		return q.ReplaceEscapeShares(ctx, shares)
	})
}

// BeginResolvingStopped starts the release of a table's open holds, since its vault has been stopped. They
// have no split until [Store.ResolveAsRecorded] gives them one.
func (s *Store) BeginResolvingStopped(ctx context.Context, tableID string) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		holdIDs, err := q.OpenHoldsAt(ctx, tableID)
		if err != nil {
			return err
		}
		for _, id := range holdIDs {
			begun, err := q.BeginResolving(ctx, db.BeginResolvingParams{ID: id, Who: "worker", Why: "the vault was stopped, so its recorded balances stand"})
			if err == nil && begun > 0 {
				err = enqueue(ctx, q, jobFor(ResolveHoldJob, id, time.Now()))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// ResolveAsRecorded puts the recorded balances in place of a split that a stopped vault can no longer
// carry out. It can be repeated.
func (s *Store) ResolveAsRecorded(ctx context.Context, holdID string, results map[string]int64) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		_, err := q.ClearHoldShares(ctx, holdID)
		if errors.Is(err, ErrNotFound) {
			return nil // It has been resolved.
		} else if err != nil {
			return err
		}
		balances, err := recordedBalances(ctx, q, holdID, results)
		if err != nil {
			return err
		}
		for _, balance := range balances {
			if err := q.InsertHoldShare(ctx, db.InsertHoldShareParams{HoldID: holdID, PlayerID: balance.PlayerID, Amount: balance.Amount}); err != nil {
				return err
			}
		}
		return nil
	})
}
