package gateway

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/telemetry"
)

const healthTimeout = 5 * time.Second

// reportHealth has the metrics that call for an operator read from the database at each collection.
// They describe the whole installation, so every gateway reports the same.
func reportHealth(db *store.Store) (stop func() error, err error) {
	return telemetry.Observe([]telemetry.Gauge{
		{Name: "pitboss.tables.frozen", Description: "Tables that are frozen."},
		{Name: "pitboss.stranded.chips", Description: "Chips left in the pools of closed tables."},
		{Name: "pitboss.holds.open", Description: "Holds that are not resolved."},
		{Name: "pitboss.escapes.oldest", Unit: "s", Description: "Age of the oldest escape that has not finished."},
		{Name: "pitboss.outbox.lag", Unit: "s", Description: "How long the oldest due row of the outbox has waited."},
		{Name: "pitboss.windows.overdue", Description: "Windows still open five seconds after their deadlines."},
	}, func(ctx context.Context) ([]float64, error) {
		ctx, cancel := context.WithTimeout(ctx, healthTimeout)
		defer cancel()
		h, err := db.Health(ctx)
		return []float64{
			float64(h.FrozenTables), float64(h.StrandedChips), float64(h.OpenHolds), h.OldestEscapeSeconds, h.OutboxLagSeconds, float64(h.OverdueWindows),
		}, err
	})
}
