package durability_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflow/v1"

	"github.com/pitboss-poker/pitboss/tests/harness"
	"github.com/pitboss-poker/pitboss/workflows"
)

// window is a row of the windows table.
type window struct {
	ID         string    `json:"id"`
	WorkflowID string    `json:"workflow_id"`
	Deadline   time.Time `json:"deadline"`
	Outcome    string    `json:"outcome"`
	ClosedAt   time.Time `json:"closed_at"`
}

// awaitWindow returns the latest window of a kind that a player has had, open or closed.
func awaitWindow(t *testing.T, server *harness.Server, p *harness.Player, kind string) window {
	t.Helper()
	return awaitRow[window](t, server, `
		SELECT to_json(w) FROM windows w JOIN table_players s ON s.id = w.seat_id
		WHERE s.player_id = $1 AND w.kind = $2 ORDER BY w.deadline DESC`, p.ID, kind)
}

// drop cuts a player's socket, and returns the window that holds their seat.
func drop(t *testing.T, server *harness.Server, p *harness.Player) window {
	t.Helper()
	p.Close()
	return awaitWindow(t, server, p, "disconnect")
}

// requireOutcome waits for a window to close. Its deadline must not have moved, nor been cut short.
func requireOutcome(t *testing.T, server *harness.Server, w window, outcome string) {
	t.Helper()
	closed := awaitRow[window](t, server, "SELECT to_json(w) FROM windows w WHERE id = $1 AND closed_at IS NOT NULL", w.ID)
	require.Equal(t, outcome, closed.Outcome)
	require.WithinDuration(t, w.Deadline, closed.Deadline, 0)
	if outcome == "expired" {
		require.False(t, closed.ClosedAt.Before(w.Deadline), "closed at %s, before %s", closed.ClosedAt, w.Deadline)
	}
}

// skipHold makes the outbox's rows due, as if a tenth of their windows had passed.
func skipHold(t *testing.T, server *harness.Server) {
	t.Helper()
	change(t, server, "UPDATE outbox SET due_at = now()")
}

// awaitWorkflow waits until the latest run of a window's workflow has the given status.
func awaitWorkflow(t *testing.T, server *harness.Server, w window, status enums.WorkflowExecutionStatus) (info *workflow.WorkflowExecutionInfo) {
	t.Helper()
	temporal := server.Temporal()
	harness.Eventually(t, w.WorkflowID+" to be "+status.String(), func() bool {
		described, _ := temporal.DescribeWorkflowExecution(t.Context(), w.WorkflowID, "") // It may not exist yet.
		info = described.GetWorkflowExecutionInfo()
		return info.GetStatus() == status
	})
	return info
}

func awaitRunning(t *testing.T, server *harness.Server, w window) (runID string) {
	t.Helper()
	return awaitWorkflow(t, server, w, enums.WORKFLOW_EXECUTION_STATUS_RUNNING).GetExecution().GetRunId()
}

// requireCompleted checks what an operator sees of a window in Temporal.
func requireCompleted(t *testing.T, server *harness.Server, w window, workflowType string, outcomes map[string]int) (runID string) {
	t.Helper()
	info := awaitWorkflow(t, server, w, enums.WORKFLOW_EXECUTION_STATUS_COMPLETED)
	require.Equal(t, workflowType, info.GetType().GetName())
	runID = info.GetExecution().GetRunId()
	var status workflows.WindowStatus
	require.NoError(t, server.Temporal().GetWorkflow(t.Context(), w.WorkflowID, runID).Get(t.Context(), &status))
	require.Equal(t, outcomes, status.Outcomes)
	return runID
}
