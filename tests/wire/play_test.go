package wire_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

const (
	// oneHand makes a table wait after each hand, until a newcomer sits down.
	oneHand  = "PITBOSS_HAND_PAUSE=1h"
	limitsOn = "PITBOSS_RATE_LIMITS=on"
)

// headsUp deals a first hand. The button, in seat 0, posts the small blind and is to act.
func headsUp(s *harness.Server, stack int64) (button, bigBlind *harness.Player) {
	players := s.SitDown(stack, stack)
	return players[0], players[1]
}

// threeHanded deals a hand to three players who have 2,000 each. The button is to act.
func threeHanded(t *testing.T, s *harness.Server) (button, smallBlind, bigBlind *harness.Player) {
	t.Helper()
	// The first two are dealt a hand at once, and folding it levels their stacks.
	players := s.SitDown(2010, 1990, 2000)
	harness.PlayHand(t, players, protocol.Fold)
	return players[1], players[2], players[0]
}

func nextTurn(p *harness.Player) *protocol.YourTurn {
	return harness.Next[*protocol.YourTurn](p.Socket)
}

func nextResult(p *harness.Player) *protocol.HandResult {
	return harness.Next[*protocol.HandResult](p.Socket)
}

// raiseInTurn has the players take turns at the least raise, which keeps one hand going.
func raiseInTurn(raises int, players ...*harness.Player) {
	for i := range raises {
		p := players[i%len(players)]
		turn := nextTurn(p)
		p.Do(harness.Answer(turn, protocol.Raise, turn.MinRaise))
	}
}

func offers(turn *protocol.YourTurn, kind protocol.ActionKind) bool {
	return slices.ContainsFunc(turn.ValidActions, func(v protocol.ValidAction) bool { return v.Action == kind })
}

// requireRejected sends an action, and fails unless its answer is a rejection with that code.
func requireRejected(t *testing.T, p *harness.Player, action *protocol.Action, code protocol.Code) {
	t.Helper()
	p.Send(action)
	answer := harness.Next(p.Socket, func(m protocol.Message) bool {
		return slices.Contains([]string{"action_ack", "action_rejected", "error"}, m.MessageType())
	})
	rejection, rejected := answer.(*protocol.ActionRejected)
	require.True(t, rejected, "%+v was answered with %+v", action, answer)
	require.Equal(t, code, rejection.Code, "%+v", action)
	assert.Equal(t, code, rejection.Details.Code)
	assert.Equal(t, action.ClientActionID, rejection.ClientActionID)
	assert.NotEmpty(t, rejection.Reason)
}

func requireError(p *harness.Player, code protocol.Code) { _ = p.AwaitError(code) }

func leave(players ...*harness.Player) {
	for _, p := range players {
		p.Send(&protocol.LeaveTable{})
		p.AwaitLeft()
	}
}

// scheduleLeave is for a player who is in a hand.
func scheduleLeave(p *harness.Player) {
	p.Send(&protocol.LeaveTable{})
	harness.Next[*protocol.LeaveScheduled](p.Socket)
}

// spectate asks for every kept event of a table.
func spectate(p *harness.Player, tableID string) *protocol.ResyncResponse {
	p.Send(&protocol.ResyncRequest{TableID: tableID, LastTableSeq: new(int64(0))})
	return harness.Next[*protocol.ResyncResponse](p.Socket)
}

func newcomer(s *harness.Server) *harness.Player {
	p := s.Register("")
	p.Connect()
	return p
}

// awaitDisconnected watches a seat through a spectator, whose requests pass none of a player's frames.
func awaitDisconnected(t *testing.T, s *harness.Server, p *harness.Player) {
	t.Helper()
	watcher := newcomer(s)
	watcher.TableID = p.TableID
	harness.Eventually(t, p.Name+" to be disconnected", func() bool { return watcher.Resync(nil).Snapshot.Seats[p.Seat].Status == protocol.SeatDisconnected })
}
