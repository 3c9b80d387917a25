package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"
)

// ExpireWindowsActivity takes an [ExpireWindowsInput] and returns a [WindowStatus].
const ExpireWindowsActivity = "ExpireWindows"

// shortestWait keeps a workflow from spinning when its clock is ahead of the gateway's, and
// gathers the deadlines of a shared workflow into a few rounds.
const shortestWait = 250 * time.Millisecond

// WindowInput starts a window's workflow.
type WindowInput struct {
	// Deadline is absolute, since the workflow may start late.
	Deadline time.Time `json:"deadline"`
}

// ExpireWindowsInput names the workflow whose windows are to be looked at.
type ExpireWindowsInput struct {
	WorkflowID string `json:"workflow_id"`
}

// WindowStatus is how a workflow's windows stand.
type WindowStatus struct {
	// NextDeadline is the earliest of those still open, and zero if none is.
	NextDeadline time.Time `json:"next_deadline,omitzero"`
	// Outcomes counts the closed ones by how they ended.
	Outcomes map[string]int `json:"outcomes,omitempty"`
}

// watchWindows returns once every window stored under this workflow's id is closed.
func watchWindows(ctx workflow.Context, in WindowInput) (WindowStatus, error) {
	ctx = persistently(ctx)
	info := workflow.GetInfo(ctx)
	for wait := in.Deadline.Sub(workflow.Now(ctx)); ; {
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
		wait = max(status.NextDeadline.Sub(workflow.Now(ctx)), shortestWait)
	}
}

// woken reports whether a signal arrived since the last sleep, and so after the last look.
func woken(ctx workflow.Context) bool { return workflow.GetSignalChannel(ctx, WakeSignal).Len() > 0 }
