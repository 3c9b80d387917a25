package outbox

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	recoveryInterval = 5 * time.Second
	// keepClosedWindows is ample for a workflow to report how its windows ended.
	keepClosedWindows = time.Hour
)

// Recover starts the workflow of any unfinished row that has none, and restores the schedules, until ctx ends.
// It runs outside Temporal, since it must outlive the loss of Temporal's data.
func (d *Dispatcher) Recover(ctx context.Context, restoreSchedules func(context.Context) error) {
	d.every(ctx, recoveryInterval, "the recovery loop", func(ctx context.Context) error {
		return errors.Join(restoreSchedules(ctx), d.recoverJobs(ctx))
	})
}

func (d *Dispatcher) recoverJobs(ctx context.Context) error {
	jobs, err := d.Store.UnfinishedJobs(ctx)
	if err != nil {
		return err
	}
	var calls errgroup.Group
	calls.SetLimit(callsAtOnce)
	for _, job := range jobs {
		calls.Go(func() error {
			started, err := d.start(ctx, job)
			if started {
				d.Log.Info("started a missing workflow", "workflow_id", job.WorkflowID)
			}
			return err
		})
	}
	if err := calls.Wait(); err != nil {
		return err
	}
	return d.Store.ForgetWindows(ctx, keepClosedWindows)
}
