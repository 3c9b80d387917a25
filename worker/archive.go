package worker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/pitboss-poker/pitboss/internal/config"
	"github.com/pitboss-poker/pitboss/internal/store"
)

// longestArchivePause keeps the audit quick where sweeps are seldom.
const longestArchivePause = time.Minute

// archive sums up old hands and transfers, and deletes what is past its retention, until ctx
// ends. A round that is missed costs nothing, so it needs no workflow.
func archive(ctx context.Context, db *store.Store, settings config.Process, log *slog.Logger) {
	for pause := min(settings.SweepInterval, longestArchivePause); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		err := archiveOnce(ctx, db, settings.Sweeps, pause)
		if err != nil && ctx.Err() == nil {
			log.Warn("cannot archive old hands, seats or transfers; it will be tried again", "error", err)
		}
	}
}

// archiveOnce does every job, since none needs another to have succeeded.
func archiveOnce(ctx context.Context, db *store.Store, settings config.Sweeps, settling time.Duration) error {
	err := db.SumUp(ctx, settling)
	if settings.HandRetention > 0 {
		err = errors.Join(err, db.ForgetHands(ctx, settings.HandRetention))
	}
	if settings.SeatRetention > 0 {
		err = errors.Join(err, db.FoldTransfers(ctx, settings.SeatRetention), db.ForgetSeats(ctx, settings.SeatRetention))
	}
	return err
}
