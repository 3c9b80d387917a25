package durability_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestPlayResumesOnceAReadOnlyPostgresTakesWritesAgain(t *testing.T) {
	t.Parallel()
	server := harness.NewServer(t, "PITBOSS_LEASE=4s")
	server.StartWorker()
	folder, winner, turn := headsUp(t, server)

	fault := server.MakeReadOnly()
	folder.Send(harness.Answer(turn, protocol.Fold, 0))
	awaitUnready(server)
	server.Gateway.AwaitLog("every table is paused")
	require.Equal(t, http.StatusServiceUnavailable, server.Call(http.MethodGet, "/readyz", "", nil).Status)
	server.RequireCleanAudit() // It only reads, so it works on a replica too.
	fault.Mend()

	server.AwaitReady()
	require.Equal(t, turn.HandID, harness.PlayHand(t, []*harness.Player{folder, winner}).HandID)
	server.BuyIn(server.Register("").Host(harness.SmallStakes()), 0, 500) // The worker writes again too.
	require.NotContains(t, server.Gateway.Log(), `"alarm"`, "an outage only pauses tables")
	server.RequireCleanAudit()
}
