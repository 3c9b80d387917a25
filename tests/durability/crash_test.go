package durability_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestKillInMidHandVoidsItAndDealingResumes(t *testing.T) {
	t.Parallel()
	server := harness.NewServer(t)
	players := server.SitDown(2000, 1500)
	stacks := harness.PlayHand(t, players, protocol.Check, protocol.Call).FinalStacks
	actor, turn := harness.AwaitTurn(t, players...)
	actor.Do(harness.Answer(turn, protocol.Raise, 500))

	server.RestartGateway()

	for _, p := range players {
		p.AwaitEnd()
		mark := p.Mark(p.TableID)
		response := p.Reconnect()
		require.Greater(t, response.TableSeq, mark)
		require.Equal(t, protocol.StreetIdle, response.Snapshot.Street)
		require.Equal(t, stacks[p.Seat], response.Snapshot.Seats[p.Seat].Stack)
		require.Len(t, response.ReplayedEvents, 1)
		voided, err := protocol.DecodeServer(response.ReplayedEvents[0])
		require.NoError(t, err)
		require.Equal(t, turn.HandID, voided.(*protocol.HandVoided).HandID)
	}
	require.NotEqual(t, turn.HandID, harness.PlayHand(t, players, protocol.Fold).HandID)
	server.RequireCleanAudit()
}
