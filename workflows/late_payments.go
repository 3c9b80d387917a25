package workflows

import "go.temporal.io/sdk/workflow"

// ClaimLatePaymentsActivity takes a [Sweep], and returns a [Tally] of new claims by bank.
const ClaimLatePaymentsActivity = "ClaimLatePayments"

// LatePayments is one sweep that makes claims of payments which came for a deposit that had expired
// or was paid already, whatever has become of its table. The next sweep is its retry.
func LatePayments(ctx workflow.Context, progress Sweep) (Tally, error) {
	return call[Tally](once(ctx), ClaimLatePaymentsActivity, progress)
}
