package durability_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestAnActionRepeatedInAnOutageIsRefusedAndTheSocketStays(t *testing.T) {
	t.Parallel()
	env := harness.NewEnv(t)
	postgres := env.ProxyPostgres()
	server := harness.Serve(t, env, "PITBOSS_LEASE=2s")
	players := server.SitDown(buyIn, buyIn)
	actor, turn := harness.AwaitTurn(t, players...)

	call := harness.Answer(turn, protocol.Call, 0)
	actor.Do(call)

	// Repeats are acknowledged until the lease lapses. The next waits in the paused room, and the
	// one after that is behind it.
	postgres.Stall()
	began := time.Now()
	var rejections []*protocol.ActionRejected
	for repeats := time.Tick(200 * time.Millisecond); len(rejections) == 0; <-repeats {
		require.Less(t, time.Since(began), harness.Patience, "no repeat was refused")
		actor.Send(call)
		rejections = harness.All[*protocol.ActionRejected](actor.Socket)
	}
	require.Equal(t, protocol.CodeUnavailable, rejections[0].Code)
	require.Equal(t, call.ClientActionID, rejections[0].ClientActionID)
	// The reader that would answer a ping answers this.
	actor.SendText("{")
	actor.AwaitError(protocol.CodeInvalidMessage)

	postgres.Resume()
	require.Equal(t, turn.HandID, harness.PlayHand(t, players, protocol.Fold).HandID)
	server.RequireCleanAudit()
}
