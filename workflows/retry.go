package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// persistently has activities tried until they succeed, since a failure is never a verdict. Trying
// often means that what came due during an outage is done as soon as it ends. Retries add nothing
// to the history, so they are also how a slow bank is polled: the Temporal UI shows the last error.
func persistently(ctx workflow.Context) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 10 * time.Second,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: 200 * time.Millisecond, MaximumInterval: time.Second},
	})
}

// call runs an activity and waits for its result.
func call[Result any](ctx workflow.Context, activity string, input any) (result Result, err error) {
	err = workflow.ExecuteActivity(ctx, activity, input).Get(ctx, &result)
	return result, err
}

// do is call for an activity with no result.
func do(ctx workflow.Context, activity string, input any) error {
	return workflow.ExecuteActivity(ctx, activity, input).Get(ctx, nil)
}

// Subject names the stored row that a workflow or an activity works on.
type Subject struct {
	ID string `json:"id"`
}

// Conclusion is how a movement of money ended.
type Conclusion struct {
	Status string `json:"status"`
}

// sleepUnlessSignalled returns early on a signal of that name, and uses up all that have come.
// The label names the wait in the Temporal UI's timeline.
func sleepUnlessSignalled(ctx workflow.Context, wait time.Duration, name, label string) {
	signals := workflow.GetSignalChannel(ctx, name)
	if wait > 0 && signals.Len() == 0 {
		timerCtx, cancel := workflow.WithCancel(ctx)
		defer cancel()
		workflow.NewSelector(ctx).
			AddFuture(workflow.NewTimerWithOptions(timerCtx, wait, workflow.TimerOptions{Summary: label}), func(workflow.Future) {}).
			AddReceive(signals, func(workflow.ReceiveChannel, bool) {}).
			Select(ctx)
	}
	for signals.Len() > 0 {
		signals.Receive(ctx, nil)
	}
}
