package worker

import (
	"context"
	"log/slog"
	"time"

	"github.com/pitboss-poker/pitboss/internal/config"
	"github.com/pitboss-poker/pitboss/internal/store"
)

// longestArchivePause keeps the audit quick where sweeps are seldom.
const longestArchivePause = time.Minute

// archive sums up old hands and transfers, and deletes the hands past their retention, until ctx
// ends. A round that is missed costs nothing, so it needs no workflow.
func archive(ctx context.Context, db *store.Store, settings config.Process, log *slog.Logger) {
	for pause := min(settings.SweepInterval, longestArchivePause); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		err := db.SumUp(ctx, pause)
		if err == nil && settings.HandRetention > 0 {
			err = db.ForgetHands(ctx, settings.HandRetention)
		}
		if err != nil && ctx.Err() == nil {
			log.Warn("cannot archive old hands; it will be tried again", "error", err)
		}
	}
}
