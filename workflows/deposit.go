package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/table"
)

// The activities of [Deposit].
const (
	// WatchDepositActivity takes a [DepositState], and returns the [bank.State] once it is another.
	WatchDepositActivity = "WatchDeposit"
	// CancelDepositActivity takes a [Subject], and returns the [bank.State] that stands.
	CancelDepositActivity = "CancelDeposit"
	// RecordDepositActivity takes a [DepositState], and returns the [table.IntentStatus] that it led to.
	RecordDepositActivity = "RecordDeposit"
	// SetAsideDepositActivity takes the [Subject] of an orphan, and makes it a claim.
	SetAsideDepositActivity = "SetAsideDeposit"
)

// DepositInput starts a [Deposit].
type DepositInput struct {
	IntentID string `json:"intent_id"`
	// Deadline is when the deposit is called off, if no payment has been seen.
	Deadline time.Time `json:"deadline"`
	// TimeLeft is what remained until Deadline when the workflow was started.
	TimeLeft *time.Duration `json:"time_left,omitempty"`
}

// DepositState is a deposit with what its bank last said.
type DepositState struct {
	IntentID string     `json:"intent_id"`
	State    bank.State `json:"state"`
}

// Deposit follows one intent until its money is on the seat, has become a claim for want of a
// seat, or is sure never to move.
func Deposit(ctx workflow.Context, in DepositInput) (Conclusion, error) {
	ctx = persistently(ctx)
	deadline := onTemporalClock(ctx, in.Deadline, workflow.GetInfo(ctx).WorkflowStartTime, in.TimeLeft)
	for known := (DepositState{in.IntentID, bank.Waiting}); ; {
		var err error
		if known.State, err = awaitChange(ctx, known, deadline); err != nil {
			return Conclusion{}, err
		}
		status, err := call[table.IntentStatus](ctx, RecordDepositActivity, known)
		switch {
		case err != nil:
			return Conclusion{}, err
		case status == table.IntentOrphaned:
			return Conclusion{string(table.IntentClaimed)}, do(ctx, SetAsideDepositActivity, Subject{in.IntentID})
		case known.State.Settled():
			return Conclusion{string(status)}, nil
		}
	}
}

// awaitChange waits for the bank to say something new. A payment that it has seen is waited for
// as long as it takes; one that it has not, only until the deadline.
func awaitChange(ctx workflow.Context, known DepositState, deadline time.Time) (bank.State, error) {
	if known.State != bank.Waiting {
		return call[bank.State](ctx, WatchDepositActivity, known)
	}
	// An activity also gives up when its next try would come too late, which is before the deadline.
	for left := deadline.Sub(workflow.Now(ctx)); left > 0; left = deadline.Sub(workflow.Now(ctx)) {
		state, err := call[bank.State](workflow.WithScheduleToCloseTimeout(ctx, left), WatchDepositActivity, known)
		if err == nil || temporal.IsCanceledError(err) {
			return state, err
		}
		if err := workflow.Sleep(ctx, shortestWait); err != nil {
			return "", err
		}
	}
	return call[bank.State](ctx, CancelDepositActivity, Subject{known.IntentID})
}
