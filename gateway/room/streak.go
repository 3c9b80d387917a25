package room

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store"
)

const (
	// stuckAfter outlasts a deadlock or a lost connection, which the next attempts get past.
	stuckAfter   = 3 * time.Second
	probeTimeout = 2 * time.Second

	alarmStuck = "table_stuck"
)

// streak is a run of one table's failures, all of them while PostgreSQL took other writes. An outage
// fails every table alike, and must only pause them.
type streak struct{ since time.Time }

// lasts counts one more failure, and reports whether the table is stuck.
func (s *streak) lasts(ctx context.Context, db *store.Store, lease *lease) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if lease.lapsed() || db.ProbeWrites(ctx) != nil {
		s.since = time.Time{}
		return false
	}
	if s.since.IsZero() {
		s.since = time.Now()
	}
	return time.Since(s.since) >= stuckAfter
}
