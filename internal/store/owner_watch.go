package store

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// leaseWatch times the other gateways' silence on this process's monotonic clock, which no step of
// any machine's time of day can move.
type leaseWatch struct {
	// lookedAt is when the last look was answered. It is zero after one that failed.
	lookedAt time.Time
	renewals map[string]renewal
}

type renewal struct {
	// stamp only tells one renewal from the next.
	stamp     time.Time
	firstSeen time.Time
}

// EndSilentLeases ends each lease that this gateway has watched go unrenewed for its whole period,
// and reports whether there was any. Call it from one goroutine, after each renewal.
func (o *Owner) EndSilentLeases(ctx context.Context) (ended bool, err error) {
	q := db.New(o.leasePool)
	asked := time.Now()
	leases, err := q.LiveLeases(ctx)
	if err != nil {
		o.watch = leaseWatch{}
		return false, err
	}
	answered := time.Now()
	known := o.watch.renewals
	if answered.Sub(o.watch.lookedAt) > o.lease/2 {
		known = nil // PostgreSQL may have been away, and then nobody could renew.
	}
	o.watch = leaseWatch{lookedAt: answered, renewals: map[string]renewal{}}

	for _, lease := range leases {
		last, seen := known[lease.ID]
		if !seen || !last.stamp.Equal(lease.RenewedAt) {
			last = renewal{stamp: lease.RenewedAt, firstSeen: answered}
		}
		o.watch.renewals[lease.ID] = last
		if asked.Sub(last.firstSeen) < lease.LeasedUntil.Sub(lease.RenewedAt) {
			continue
		}
		rows, err := q.EndSilentLease(ctx, db.EndSilentLeaseParams{ID: lease.ID, RenewedAt: lease.RenewedAt})
		if err != nil {
			return ended, err
		}
		ended = ended || rows > 0
	}
	return ended, nil
}
