package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// SolvencySchedule is the id of the Temporal schedule that starts [CheckSolvency].
const SolvencySchedule = "solvency"

// CheckReservesActivity takes a [Sweep], and returns a [bank.Summary] for each chain that its worker has.
const CheckReservesActivity = "CheckReserves"

// CheckSolvency is one sweep that compares what each chain's bank owes with the tokens that it has.
// An audit runs one too. The next sweep is its retry.
func CheckSolvency(ctx workflow.Context, progress Sweep) ([]bank.Summary, error) {
	return call[[]bank.Summary](once(ctx), CheckReservesActivity, progress)
}
