package harness

import (
	"slices"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
)

// AwaitEvent waits until the latest run of a workflow has an event of that type, and returns its history.
func (s *Server) AwaitEvent(workflowID string, eventType enums.EventType) (events []*history.HistoryEvent) {
	s.tb.Helper()
	temporal := s.Temporal()
	Eventually(s.tb, workflowID+" to reach "+eventType.String(), func() bool {
		events = nil
		for pages := temporal.GetWorkflowHistory(s.tb.Context(), workflowID, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); pages.HasNext(); {
			event, err := pages.Next()
			if err != nil {
				return false // It may not have started yet.
			}
			events = append(events, event)
		}
		return slices.ContainsFunc(events, func(e *history.HistoryEvent) bool { return e.GetEventType() == eventType })
	})
	return events
}
