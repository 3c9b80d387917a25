package room

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store"
)

const (
	// renewalsPerLease is how many renewals in a row may fail before the tables pause.
	renewalsPerLease = 6
	// clockInterval is short, since a step of PostgreSQL's clock that is undone between two looks goes unseen.
	clockInterval = time.Second
)

// KeepLease renews the lease until ctx ends, or until it returns [store.ErrSuperseded].
func (k *Keeper) KeepLease(ctx context.Context) error {
	for paused := false; k.nextRound(ctx, nil); {
		err := k.renew(ctx)
		k.readOnly.Store(store.ReadOnly(err))
		switch {
		case errors.Is(err, store.ErrSuperseded):
			return err
		case err != nil && !paused && k.lease.lapsed():
			paused = true
			k.options.Log.Warn("the lease has lapsed, so every table is paused", "error", err)
		case err == nil && paused:
			paused = false
			k.options.Log.Info("the lease is renewed, so the tables resume")
		}
	}
	return nil
}

func (k *Keeper) nextRound(ctx context.Context, sooner <-chan struct{}) bool {
	select {
	case <-sooner:
		return true
	case <-ctx.Done():
		return false
	case <-time.After(k.options.Lease / renewalsPerLease):
		return true
	}
}

func (k *Keeper) renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, k.options.Lease/2)
	defer cancel()
	asked := time.Now()
	// Round(0) drops the monotonic reading, and leaves the time of day.
	step := asked.Round(0).Sub(k.lastRenewal.Round(0)) - asked.Sub(k.lastRenewal)
	k.lastRenewal = asked
	_ = k.owner.FollowOwnClock(ctx, step) // Late windows have an alert, and must not cost the lease.
	if err := k.owner.Renew(ctx); err != nil {
		return err
	}
	lapsed := k.lease.lapsed()
	if lapsed {
		if err := k.stopLostRooms(ctx); err != nil {
			return err
		}
	}
	k.lease.extend(asked.Add(k.options.Lease), lapsed)

	ended, err := k.owner.EndSilentLeases(ctx)
	if ended {
		k.Nudge()
	}
	return err
}

// stopLostRooms stops the rooms whose tables were taken during a lapse, before any can step again.
func (k *Keeper) stopLostRooms(ctx context.Context) error {
	rooms := k.loaded()
	epochs, err := k.owner.Epochs(ctx)
	if err != nil {
		return err
	}
	for _, r := range rooms {
		if epochs[r.ID()] != r.tenure.Epoch {
			r.stop(store.ErrFenced)
		}
	}
	return nil
}

// Adopt loads the tables that need a room, and keeps their idle times true, until ctx ends.
func (k *Keeper) Adopt(ctx context.Context) {
	var following sync.WaitGroup
	defer following.Wait()
	following.Go(func() { k.followClock(ctx) })
	for k.nextRound(ctx, k.nudges) {
		if k.Leased() && !k.Stopping() {
			_ = k.adopt(ctx) // KeepLease reports an outage.
		}
	}
}

func (k *Keeper) followClock(ctx context.Context) {
	for ctx.Err() == nil {
		_, _ = k.options.Store.FollowClock(ctx) // KeepLease reports an outage.
		select {
		case <-ctx.Done():
		case <-time.After(clockInterval):
		}
	}
}

// Nudge has [Keeper.Adopt] look now, since a table may have been released.
func (k *Keeper) Nudge() {
	select {
	case k.nudges <- struct{}{}:
	default:
	}
}
