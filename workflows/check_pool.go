package workflows

import (
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// ReadVerdictActivity takes the [Subject] of a table, and returns its [bank.Verdict].
const ReadVerdictActivity = "ReadVerdict"

// CheckPool asks a table's bank whether its pool is right. Somebody is waiting for the answer, so
// it fails soon if the bank gives none.
func CheckPool(ctx workflow.Context, table Subject) (bank.Verdict, error) {
	ctx = workflow.WithRetryPolicy(persistently(ctx), temporal.RetryPolicy{InitialInterval: shortestWait, MaximumAttempts: 3})
	return call[bank.Verdict](ctx, ReadVerdictActivity, table)
}
