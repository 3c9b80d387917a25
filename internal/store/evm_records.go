package store

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// EVMSnapshot is what a table's wallets had won and lost at one instant. Of two snapshots, the later
// has the higher sequence.
type EVMSnapshot struct {
	Sequence int64
	// Results has each wallet's total since the table began, in chips. It leaves out those that have not
	// changed since the record that is final.
	Results map[string]int64
	// Unbalanced means that the stacks and the rake do not add up to what was paid in. The snapshot is
	// then the last that did.
	Unbalanced bool
}

// SnapshotEVMResults takes a new snapshot if the results have changed, and otherwise returns the last.
// It is given the sequences of the vault's record at the final and at the latest block, and returns
// [bank.ErrAhead] for one that it never gave out.
//
// A table that has been escaped has no results. Its escape recorded them, or its hold's release will.
func (s *Store) SnapshotEVMResults(ctx context.Context, tableID string, final, latest int64) (EVMSnapshot, error) {
	for {
		snapshot, err := s.trySnapshot(ctx, tableID, final, latest)
		if !errors.Is(err, ErrOvertaken) {
			return snapshot, err
		}
	}
}

func (s *Store) trySnapshot(ctx context.Context, tableID string, final, latest int64) (EVMSnapshot, error) {
	var books db.EVMTableBooksRow
	var accounts []db.EVMResultsRow
	err := s.inSnapshot(ctx, func(q *db.Queries) (err error) {
		books, err = q.EVMTableBooks(ctx, tableID)
		if err != nil {
			return err
		}
		accounts, err = q.EVMResults(ctx, db.EVMResultsParams{TableID: tableID, After: final})
		return err
	})
	switch {
	case err != nil || books.Escaped:
		return EVMSnapshot{}, err
	case latest > books.Sequence:
		return EVMSnapshot{}, fmt.Errorf("%w: the vault has record %d of table %s, and the database's last is %d", bank.ErrAhead, latest, tableID, books.Sequence)
	}

	snapshot := EVMSnapshot{Sequence: books.Sequence, Results: map[string]int64{}}
	next := db.NumberEVMSnapshotParams{TableID: tableID, Last: books.Sequence, NewRake: books.NewRake}
	imbalance := books.NewRake
	for _, account := range accounts {
		if account.ChangedIn > final {
			snapshot.Results[account.Wallet] = account.LastResult
		}
		if account.Result != account.LastResult {
			next.Wallets = append(next.Wallets, account.Wallet)
			next.Results = append(next.Results, account.Result)
			imbalance += account.Result - account.LastResult
		}
	}
	if books.Restored {
		return snapshot, nil // A restore has freed the seats, and stored the results that stand.
	}
	if imbalance != 0 {
		snapshot.Unbalanced = true
		return snapshot, nil
	}
	if len(next.Wallets) > 0 {
		// This fails if another snapshot was numbered since these results were read, which may be later.
		snapshot.Sequence, err = s.q.NumberEVMSnapshot(ctx, next)
		if errors.Is(err, ErrNotFound) {
			return EVMSnapshot{}, ErrOvertaken
		} else if err != nil {
			return EVMSnapshot{}, err
		}
		for i, wallet := range next.Wallets {
			snapshot.Results[wallet] = next.Results[i]
		}
	}
	return snapshot, s.q.DateEVMSnapshot(ctx, db.DateEVMSnapshotParams{TableID: tableID, Sequence: snapshot.Sequence, TrueAt: books.ReadAt, Final: final})
}

// NextEVMSequence numbers a record that does not come from the books, above the vault's latest.
func (s *Store) NextEVMSequence(ctx context.Context, tableID string, latest int64) (int64, error) {
	return s.q.NextEVMSequence(ctx, db.NextEVMSequenceParams{TableID: tableID, Above: latest})
}

// evmQueuePatience is how long a record keeps its turn without being asked for again. It is well above
// the time between two sweeps.
const evmQueuePatience = 15 * time.Minute

// EVMUnitsAhead is how much the records that come before a table's are waiting to move. It leaves out those
// that have waited less than passingTime.
func (s *Store) EVMUnitsAhead(ctx context.Context, tableID string, passingTime time.Duration) (*big.Int, error) {
	rows, err := s.q.EVMRecordsAhead(ctx, db.EVMRecordsAheadParams{TableID: tableID, Patience: evmQueuePatience, PassingTime: passingTime})
	if err != nil {
		return nil, err
	}
	sum := new(big.Int)
	for _, text := range rows {
		units, whole := new(big.Int).SetString(text, 10)
		if !whole {
			return nil, fmt.Errorf("a waiting record has %q units", text)
		}
		sum.Add(sum, units)
	}
	return sum, nil
}

// QueueEVMRecord keeps a table's turn for a record that moves so much.
func (s *Store) QueueEVMRecord(ctx context.Context, tableID string, units *big.Int) error {
	return s.q.QueueEVMRecord(ctx, db.QueueEVMRecordParams{TableID: tableID, Units: units.String()})
}

// UnqueueEVMRecord gives up a table's turn, if it has one.
func (s *Store) UnqueueEVMRecord(ctx context.Context, tableID string) error {
	return s.q.UnqueueEVMRecord(ctx, tableID)
}

// EVMTableToRecord is a table whose results can still change. It is urgent if a wallet has asked to leave
// it, or if its record has had to wait for room.
type EVMTableToRecord = db.EVMTablesToRecordRow

// EVMTablesToRecord lists those of a vault.
func (s *Store) EVMTablesToRecord(ctx context.Context, vaultID int64) ([]EVMTableToRecord, error) {
	return s.q.EVMTablesToRecord(ctx, vaultID)
}

// EVMRecordAge has a table's last sequence, and how long ago one of its snapshots was last found true.
type EVMRecordAge = db.EVMRecordAgesRow

// EVMRecordAges takes a snapshot's sequence for each table. It leaves out the tables that have no vault yet.
func (s *Store) EVMRecordAges(ctx context.Context, tableIDs []string, sequences []int64) (map[string]EVMRecordAge, error) {
	rows, err := s.q.EVMRecordAges(ctx, db.EVMRecordAgesParams{TableIds: tableIDs, Sequences: sequences})
	ages := map[string]EVMRecordAge{}
	for _, row := range rows {
		ages[row.TableID] = row
	}
	return ages, err
}

// EVMVaultCanPay is false if the table's vault keeps balances, and the player's wallet has never bought
// in there. It is true at every other bank.
func (s *Store) EVMVaultCanPay(ctx context.Context, tableID, playerID string) (bool, error) {
	return s.q.EVMVaultCanPay(ctx, db.EVMVaultCanPayParams{TableID: tableID, PlayerID: playerID})
}
