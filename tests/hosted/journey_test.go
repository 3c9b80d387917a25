package hosted_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestBuyInPlayARakedHandFreezeUnfreezeAndCashOut(t *testing.T) {
	t.Parallel()
	server := harness.NewServer(t, "PITBOSS_HAND_PAUSE=1h")
	server.StartWorker()
	settings := harness.SmallStakes()
	settings.RakePercent = 10
	table := server.Register("").Host(settings)
	players := []*harness.Player{server.BuyIn(table, 0, 500), server.BuyIn(table, 3, 700)}

	result := harness.PlayHand(t, players, protocol.Check, protocol.Call)
	require.EqualValues(t, 2, result.Rake)
	require.Equal(t, http.StatusOK, server.SetTableState(table, protocol.StatusFrozen, "a drill").Status)
	require.Equal(t, http.StatusOK, server.SetTableState(table, protocol.StatusOpen, "").Status)

	var bankrolls int64
	for _, p := range players {
		p.Send(&protocol.LeaveTable{})
		require.Equal(t, result.FinalStacks[p.Seat], p.AwaitLeft().Stack)
		bankrolls += p.Standing().ChipBalance
	}
	require.EqualValues(t, 10000-2, bankrolls)
	require.Equal(t, http.StatusOK, server.SetTableState(table, protocol.StatusClosed, "done").Status)
	server.RequireCleanAudit()
}
