package workflows

import (
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// VerifyProofActivity takes a [Proof] and returns a [ProofResult].
const VerifyProofActivity = "VerifyProof"

// Proof is a signed challenge. None of it is secret.
type Proof struct {
	Bank      string `json:"bank"`
	Address   string `json:"address"`
	Message   string `json:"message"`
	Signature string `json:"signature"`
}

// ProofResult has the address as its bank spells it, or else why the proof is none.
type ProofResult struct {
	Address string `json:"address,omitempty"`
	Refusal string `json:"refusal,omitempty"`
}

// ProveWallet has a bank check a signature, since a gateway knows nothing of chains.
func ProveWallet(ctx workflow.Context, proof Proof) (ProofResult, error) {
	return call[ProofResult](whilePlayerWaits(ctx), VerifyProofActivity, proof)
}

// whilePlayerWaits has an activity fail soon if no bank answers, since a request is waiting for it.
func whilePlayerWaits(ctx workflow.Context) workflow.Context {
	return workflow.WithRetryPolicy(persistently(ctx), temporal.RetryPolicy{InitialInterval: shortestWait, MaximumAttempts: 3})
}
