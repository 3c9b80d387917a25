package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"
)

// sameClock is how far two clocks may seem to differ when a message has merely been slow.
const sameClock = 2 * time.Second

// onTemporalClock moves a deadline that a gateway's clock set onto the clock that a workflow sleeps by,
// given what was left of it at some instant of that clock. While the two agree it changes nothing, which
// spares nearly every history the version's marker.
func onTemporalClock(ctx workflow.Context, deadline, at time.Time, left *time.Duration) time.Time {
	if left == nil || at.Add(*left).Sub(deadline).Abs() < sameClock {
		return deadline
	}
	if workflow.GetVersion(ctx, "time-left", workflow.DefaultVersion, 1) == workflow.DefaultVersion {
		return deadline
	}
	return at.Add(*left)
}
