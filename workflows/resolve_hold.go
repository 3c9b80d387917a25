package workflows

import "go.temporal.io/sdk/workflow"

// ReleaseHoldActivity takes the [Subject] of a hold.
const ReleaseHoldActivity = "ReleaseHold"

// ResolveHold has the bank carry out an operator's split of a hold, once, and makes claims of it.
func ResolveHold(ctx workflow.Context, hold Subject) error {
	return do(persistently(ctx), ReleaseHoldActivity, hold)
}
