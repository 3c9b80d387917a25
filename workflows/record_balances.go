package workflows

import "go.temporal.io/sdk/workflow"

// RecordBalancesSchedule is the id of the Temporal schedule that starts [RecordBalances].
const RecordBalancesSchedule = "record-balances"

// AnswerAndRecordActivity takes a [Sweep], and returns a [Tally] of what it did.
const AnswerAndRecordActivity = "AnswerAndRecord"

// RecordBalances is one sweep that answers the players who have asked a vault to leave, and brings up to
// date the balances that they could leave with if nobody answered. The next sweep is its retry.
func RecordBalances(ctx workflow.Context, progress Sweep) (Tally, error) {
	return call[Tally](once(ctx), AnswerAndRecordActivity, progress)
}
