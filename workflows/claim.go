package workflows

import "go.temporal.io/sdk/workflow"

// PayClaimActivity takes the [Subject] of a claim, and returns its [Conclusion].
const PayClaimActivity = "PayClaim"

// Claim pays a claim that its owner has redeemed, once. If the bank cannot pay them, the claim
// stays claimable.
func Claim(ctx workflow.Context, claim Subject) (Conclusion, error) {
	return call[Conclusion](persistently(ctx), PayClaimActivity, claim)
}
