package store

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// archiveRows keeps each transaction short, however long the workers have been away.
const archiveRows = 10_000

// SumUp adds to the running totals the hands and transfers that an earlier call noted, at least
// settling ago, and notes those stored since. The same hands join their players' runs.
func (s *Store) SumUp(ctx context.Context, settling time.Duration) error {
	if err := s.advanceTotals(ctx, settling); err != nil {
		return err
	}
	return s.extendRuns(ctx)
}

func (s *Store) advanceTotals(ctx context.Context, settling time.Duration) (err error) {
	for more := true; more && err == nil; {
		err = s.inTx(ctx, func(q *db.Queries) error {
			row, err := q.LockSummed(ctx, settling)
			if more = row.Settled; err != nil || !more {
				return err
			}
			through := db.AdvanceSummedParams{Hand: min(row.NextHand, row.Hand+archiveRows), Transfer: min(row.NextTransfer, row.Transfer+archiveRows)}
			if more = through.Hand > row.Hand || through.Transfer > row.Transfer; !more {
				return q.NoteOrdinals(ctx)
			}
			if err := q.SumHands(ctx, db.SumHandsParams{After: row.Hand, Through: through.Hand}); err != nil {
				return err
			}
			if err := q.SumTransfers(ctx, db.SumTransfersParams{After: row.Transfer, Through: through.Transfer}); err != nil {
				return err
			}
			return q.AdvanceSummed(ctx, through)
		})
	}
	return err
}
