package harness

import "go.temporal.io/sdk/client"

// ReplaceNamespace gives the commands that start from now on a new, empty namespace. The old one's
// schedules are deleted, so that they cost Temporal nothing more.
func (e *Env) ReplaceNamespace() {
	e.t.Helper()
	schedules := e.Temporal().ScheduleClient()
	listed, err := schedules.List(e.t.Context(), client.ScheduleListOptions{})
	check(e.t, err)
	for listed.HasNext() {
		schedule, err := listed.Next()
		check(e.t, err)
		check(e.t, schedules.GetHandle(e.t.Context(), schedule.ID).Delete(e.t.Context()))
	}
	e.TemporalNamespace = uniqueName()
	e.createNamespace()
}
