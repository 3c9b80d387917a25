package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/pitboss-poker/pitboss/workflows"
)

const (
	setupTimeout = 30 * time.Second
	// shortestSweep is the least time that a sweep is given, however often they start.
	shortestSweep = 30 * time.Second
)

// namespace keeps what Pitboss needs in its Temporal namespace.
type namespace struct {
	temporal client.Client
	name     string
	interval time.Duration
	// current means that the schedules have had this worker's settings once. Later rounds only
	// replace a missing one, so that workers with different settings do not fight.
	current bool
	// chains means that this worker has a bank that can be paid late.
	chains bool
	// records means that it has one whose vaults keep each wallet's balance.
	records bool
}

// ensure is called at start, and then by the recovery loop in case Temporal has lost its data.
func (n *namespace) ensure(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	if err := n.ensureSearchAttributes(ctx); err != nil {
		return fmt.Errorf("check the search attributes: %w", err)
	}
	err := errors.Join(
		n.ensureSchedule(ctx, workflows.IdleReaperSchedule, workflows.IdleReaper),
		n.ensureSchedule(ctx, workflows.ReconcileSchedule, workflows.CloseTableReconcile),
	)
	if n.chains {
		err = errors.Join(err, n.ensureSchedule(ctx, workflows.LatePaymentsSchedule, workflows.LatePayments))
		err = errors.Join(err, n.ensureSchedule(ctx, workflows.SolvencySchedule, workflows.CheckSolvency))
	}
	if n.records {
		err = errors.Join(err, n.ensureSchedule(ctx, workflows.RecordBalancesSchedule, workflows.RecordBalances))
	}
	n.current = n.current || err == nil
	return err
}

func (n *namespace) ensureSchedule(ctx context.Context, id string, sweep any) error {
	// Temporal's schedules count in whole seconds.
	every := max(n.interval.Round(time.Second), time.Second)
	spec := client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: every}}}
	action := &client.ScheduleWorkflowAction{
		ID: id, Workflow: sweep, Args: []any{workflows.Sweep{}}, TaskQueue: workflows.TaskQueue,
		WorkflowExecutionTimeout: max(2*every, shortestSweep),
	}
	schedules := n.temporal.ScheduleClient()
	_, err := schedules.GetHandle(ctx, id).Describe(ctx)
	if _, missing := errors.AsType[*serviceerror.NotFound](err); missing {
		_, err = schedules.Create(ctx, client.ScheduleOptions{
			ID: id, Spec: spec, Action: action,
			// Sweeps check again where they act, so they may overlap: a slow one never delays the next.
			// One that was missed is worth nothing once the next is due.
			Overlap: enums.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL, CatchupWindow: 10 * time.Second,
		})
		if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
			return nil // Another worker was quicker.
		}
		return err
	}
	if err != nil || n.current {
		return err
	}
	return schedules.GetHandle(ctx, id).Update(ctx, client.ScheduleUpdateOptions{
		DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
			schedule := in.Description.Schedule
			schedule.Spec, schedule.Action = &spec, action
			return &client.ScheduleUpdate{Schedule: &schedule}, nil
		},
	})
}
