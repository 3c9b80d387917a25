package durability_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestAnActionRepeatedInAnOutageIsRefusedAndTheSocketStays(t *testing.T) {
	t.Parallel()
	env := harness.NewEnv(t)
	postgres := env.ProxyPostgres()
	server := harness.Serve(t, env)
	players := server.SitDown(buyIn, buyIn)
	actor, turn := harness.AwaitTurn(t, players...)

	// The fold ends the hand, so a repeat of it waits for the commit.
	postgres.Stall()
	fold := harness.Answer(turn, protocol.Fold, 0)
	actor.Do(fold)
	for range 3 {
		actor.Send(fold)
	}
	for range 2 {
		rejection := harness.Next[*protocol.ActionRejected](actor.Socket)
		require.Equal(t, protocol.CodeUnavailable, rejection.Code)
		require.Equal(t, fold.ClientActionID, rejection.ClientActionID)
	}
	// The reader that would answer a ping answers this.
	actor.SendText("{")
	actor.AwaitError(protocol.CodeInvalidMessage)

	postgres.Resume()
	require.Equal(t, turn.HandID, harness.Next[*protocol.HandResult](actor.Socket).HandID)
	harness.PlayHand(t, players, protocol.Fold)
	server.RequireCleanAudit()
}
