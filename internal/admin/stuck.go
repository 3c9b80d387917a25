package admin

import "time"

// Stuck answers GET /admin/stuck. Its lists have the oldest first.
type Stuck struct {
	Tables    []StuckTable    `json:"tables"`
	Workflows []StuckWorkflow `json:"workflows"`
	Sweeps    []Sweep         `json:"sweeps"`
}

// StuckTable is a table whose write, or whose loading, keeps failing.
type StuckTable struct {
	TableID string    `json:"table_id"`
	Name    string    `json:"name"`
	Kind    string    `json:"kind"`
	Error   string    `json:"error"`
	Since   time.Time `json:"since"`
}

// StuckWorkflow is a payment, an escape or a tournament whose next step keeps failing.
type StuckWorkflow struct {
	WorkflowID string    `json:"workflow_id"`
	Activity   string    `json:"activity"`
	Error      string    `json:"error"`
	Failures   int       `json:"failures"`
	Since      time.Time `json:"since"`
}

// Sweep says when a schedule's sweep last got to its end.
type Sweep struct {
	Schedule string    `json:"schedule"`
	SweptAt  time.Time `json:"swept_at"`
}
