package outbox

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/enums/v1"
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
			if d.running(ctx, job.WorkflowID) {
				return nil
			}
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

// running is false if Temporal cannot say. Asking leaves no span, where a start that is refused
// would leave a failed one for every open window in every round.
func (d *Dispatcher) running(ctx context.Context, workflowID string) bool {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	described, err := d.Temporal.DescribeWorkflowExecution(ctx, workflowID, "")
	return err == nil && described.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING
}
