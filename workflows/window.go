package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"
)

// ExpireWindowsActivity takes an [ExpireWindowsInput] and returns a [WindowStatus].
const ExpireWindowsActivity = "ExpireWindows"

// shortestWait keeps a workflow from spinning when the room finds it early, and
// gathers the deadlines of a shared workflow into a few rounds.
const shortestWait = 250 * time.Millisecond

// WindowInput starts a window's workflow.
type WindowInput struct {
	Deadline time.Time `json:"deadline"`
	// TimeLeft is what remained until Deadline when the workflow was started.
	TimeLeft *time.Duration `json:"time_left,omitempty"`
}

// ExpireWindowsInput names the workflow whose windows are to be looked at.
type ExpireWindowsInput struct {
	WorkflowID string `json:"workflow_id"`
}

// WindowStatus is how a workflow's windows stand.
type WindowStatus struct {
	// NextDeadline is the earliest of those still open, and zero if none is.
	NextDeadline time.Time `json:"next_deadline,omitzero"`
	// TimeLeft is what remains until NextDeadline.
	TimeLeft *time.Duration `json:"time_left,omitempty"`
	// Outcomes counts the closed ones by how they ended.
	Outcomes map[string]int `json:"outcomes,omitempty"`
}

// watchWindows returns once every window stored under this workflow's id is closed.
func watchWindows(ctx workflow.Context, in WindowInput) (WindowStatus, error) {
	ctx = persistently(ctx)
	info := workflow.GetInfo(ctx)
	deadline := onTemporalClock(ctx, in.Deadline, info.WorkflowStartTime, in.TimeLeft)
	for wait := deadline.Sub(workflow.Now(ctx)); ; {
		sleepUnlessSignalled(ctx, wait, WakeSignal, "until the deadline")
		status, err := call[WindowStatus](ctx, ExpireWindowsActivity, ExpireWindowsInput{info.WorkflowExecution.ID})
		switch {
		case err != nil:
			return status, err
		case status.NextDeadline.IsZero() && !woken(ctx):
			return status, nil
		case info.GetContinueAsNewSuggested():
			// The next run looks at once, so it needs no signal that this one leaves unread.
			return status, workflow.NewContinueAsNewError(ctx, info.WorkflowType.Name, WindowInput{})
		}
		deadline = onTemporalClock(ctx, status.NextDeadline, workflow.Now(ctx), status.TimeLeft)
		wait = max(deadline.Sub(workflow.Now(ctx)), shortestWait)
	}
}

// woken reports whether a signal arrived since the last sleep, and so after the last look.
func woken(ctx workflow.Context) bool { return workflow.GetSignalChannel(ctx, WakeSignal).Len() > 0 }
