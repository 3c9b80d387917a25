package workflows_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/workflows"
)

var (
	subject = workflows.Subject{ID: "subject"}
	nothing struct{}
)

func TestCashOutOutlastsAnOutageOfEachStep(t *testing.T) {
	t.Parallel()
	const pay, setAside, settle = workflows.PayCashOutActivity, workflows.SetAsideCashOutActivity, workflows.SettleCashOutActivity
	for state, want := range map[bank.State]struct {
		status string
		steps  []string
	}{
		bank.Final:   {"paid", []string{pay, settle}},
		bank.Refused: {"claimed", []string{pay, setAside, settle}},
	} {
		t.Run(string(state), func(t *testing.T) {
			r := newRun(t)
			failingUntil(r, pay, 3*time.Minute, subject, state)
			failingUntil(r, setAside, 4*time.Minute, subject, nothing)
			failingUntil(r, settle, 5*time.Minute, workflows.Settlement{SeatID: subject.ID, AsClaim: want.status == "claimed"}, nothing)
			r.at(time.Second, r.wake)

			require.Equal(t, want.status, result[workflows.Conclusion](r, workflows.CashOut, subject).Status)
			require.Equal(t, want.steps, r.done)
			r.requireEndedAt(5 * time.Minute)
		})
	}
}

func TestCashOutThatAnEscapeCalledOffLeavesTheSeatToIt(t *testing.T) {
	t.Parallel()
	r := newRun(t)
	failingUntil(r, workflows.PayCashOutActivity, 3*time.Minute, subject, bank.Cancelled)
	failingUntil(r, workflows.SetAsideCashOutActivity, 0, subject, nothing)
	failingUntil(r, workflows.SettleCashOutActivity, 0, workflows.Settlement{}, nothing)

	require.Equal(t, "escaped", result[workflows.Conclusion](r, workflows.CashOut, subject).Status)
	require.Equal(t, []string{workflows.PayCashOutActivity}, r.done)
	r.requireEndedAt(3 * time.Minute)
}

func TestResolveHoldOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	r := newRun(t)
	failingUntil(r, workflows.ReleaseHoldActivity, 5*time.Minute, subject, nothing)
	r.ExecuteWorkflow(workflows.ResolveHold, subject)
	require.NoError(t, r.GetWorkflowError())
	require.Len(t, r.done, 1)
	r.requireEndedAt(5 * time.Minute)
}

func TestClaimWaitsForTheBankAndAcceptsItsAnswer(t *testing.T) {
	t.Parallel()
	for _, status := range []string{"paid", "claimable"} {
		t.Run(status, func(t *testing.T) {
			r := newRun(t)
			failingUntil(r, workflows.PayClaimActivity, 5*time.Minute, subject, workflows.Conclusion{Status: status})
			r.at(time.Second, r.wake)

			require.Equal(t, status, result[workflows.Conclusion](r, workflows.Claim, subject).Status)
			require.Len(t, r.done, 1)
			r.requireEndedAt(5 * time.Minute)
		})
	}
}

func TestCheckPoolRidesOutABriefFailure(t *testing.T) {
	t.Parallel()
	r, verdict := newRun(t), bank.Verdict{Owed: 900, Rake: 7, InFlight: 100, Pool: 1000}
	failingUntil(r, workflows.ReadVerdictActivity, 100*time.Millisecond, subject, verdict)
	require.Equal(t, verdict, result[bank.Verdict](r, workflows.CheckPool, subject))
	require.Len(t, r.tries[workflows.ReadVerdictActivity], 2)
}

func TestCheckPoolSoonGivesNoVerdictWhenTheBankIsDown(t *testing.T) {
	t.Parallel()
	r := newRun(t)
	failingUntil(r, workflows.ReadVerdictActivity, time.Hour, subject, bank.Verdict{})
	r.ExecuteWorkflow(workflows.CheckPool, subject)
	require.ErrorContains(t, r.GetWorkflowError(), errOutage.Error())
	r.requireEndedAt(0)
}
