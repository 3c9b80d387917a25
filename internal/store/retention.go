package store

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// archiveStep does one batch of a job, from where the job had got to, and reports whether there may be more.
type archiveStep func(*db.Queries, db.LockArchivedRow) (more bool, err error)

// archiveInSteps gives each step a transaction, which no other worker's step can overlap.
func (s *Store) archiveInSteps(ctx context.Context, step archiveStep) (err error) {
	for more := true; more && err == nil; {
		err = s.inTx(ctx, func(q *db.Queries) error {
			progress, err := q.LockArchived(ctx)
			if err != nil {
				return err
			}
			more, err = step(q, progress)
			return err
		})
	}
	return err
}

// ForgetHands deletes the hands that [Store.SumUp] has dealt with, and that ended longer ago than age.
func (s *Store) ForgetHands(ctx context.Context, age time.Duration) error {
	var after int64
	return s.archiveInSteps(ctx, func(q *db.Queries, progress db.LockArchivedRow) (more bool, err error) {
		after, err = q.ForgetHands(ctx, db.ForgetHandsParams{Age: age, After: after, Through: progress.HandInRuns, MaxRows: archiveRows})
		return after > 0, err
	})
}

// ForgetSeats deletes the seats that were left longer ago than age, unless something still needs them.
func (s *Store) ForgetSeats(ctx context.Context, age time.Duration) error {
	return s.archiveInSteps(ctx, func(q *db.Queries, progress db.LockArchivedRow) (bool, error) {
		advanced, err := q.ForgetSeats(ctx, db.ForgetSeatsParams{Age: age, After: progress.SeatsLeftBy, MaxRows: archiveRows})
		return advanced > 0, err
	})
}

// FoldTransfers replaces the summed transfers that are older than age, and went between a bankroll
// and a pool or a prize fund, by one total for each such pair of accounts.
func (s *Store) FoldTransfers(ctx context.Context, age time.Duration) error {
	return s.archiveInSteps(ctx, func(q *db.Queries, progress db.LockArchivedRow) (bool, error) {
		batch := db.LastOldTransferParams{Age: age, After: progress.FoldedTransfer, Through: progress.SummedTransfer, MaxRows: archiveRows}
		last, err := q.LastOldTransfer(ctx, batch)
		if err != nil || last == 0 {
			return false, err
		}
		return true, q.FoldTransfers(ctx, db.FoldTransfersParams{After: batch.After, Through: last})
	})
}
