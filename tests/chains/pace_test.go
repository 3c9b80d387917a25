package chains_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank/evm/faultynode"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
	"github.com/pitboss-poker/pitboss/workflows"
)

func TestACashOutWaitsForANodeThatAsksForFewerCalls(t *testing.T) {
	t.Parallel()
	chain := startEVM(t)
	provider, err := faultynode.Start(chain.url())
	require.NoError(t, err)
	t.Cleanup(provider.Close)
	server := harness.NewServer(t)
	c := casino{Server: server, t: t, chain: chain, worker: server.StartWorker(chain.settings(provider.URL)...)}
	p, _ := c.buyIn(c.newTable(), 1000)

	provider.Set(faultynode.Faults{Limit: faultynode.Status429})
	p.Send(&protocol.LeaveTable{})
	harness.Eventually(t, "the cash-out to be told to wait", func() bool {
		seats := harness.Query[string](server, "SELECT id::text FROM cash_outs")
		if len(seats) == 0 {
			return false
		}
		run, err := server.Temporal().DescribeWorkflowExecution(t.Context(), "cash-out-"+seats[0], "")
		if err != nil || len(run.PendingActivities) == 0 {
			return false
		}
		return run.PendingActivities[0].GetLastFailure().GetApplicationFailureInfo().GetType() == workflows.WaitingErrorType
	})
	require.Empty(t, harness.Query[string](server, "SELECT error FROM failing_workflows"))

	provider.Set(faultynode.Faults{})
	p.AwaitLeft()
	p.requireWallet(rich)
}
