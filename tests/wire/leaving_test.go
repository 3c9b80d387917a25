package wire_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestLeavingBetweenHandsAndJoiningRightBehind(t *testing.T) {
	t.Parallel()
	a, b := headsUp(harness.NewServer(t, oneHand), 2000)
	harness.PlayHand(t, []*harness.Player{a, b}, protocol.Fold)
	before := len(a.Frames())
	a.Send(&protocol.LeaveTable{})
	a.Send(&protocol.JoinLobby{BuyIn: 3000})
	harness.Next[*protocol.HandStart](a.Socket) // A newcomer cuts the pause short.

	assert.Equal(t, strings.Fields("player_left lobby_joined table_joined"), typesOf(received(t, a.Socket)[before:before+3]))
	assert.EqualValues(t, 1990, harness.Next[*protocol.PlayerLeft](b.Socket).Stack)
	assert.EqualValues(t, 3000, harness.Next[*protocol.PlayerJoined](b.Socket).Stack)
	assert.EqualValues(t, 1990, a.Standing().ChipBalance)
}

// A leaver's chips stay in the pot, and nobody waits for their clock (case O14, at 10/20).
func TestLeavingOutOfTurn(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	a, b, c := threeHanded(t, s)
	bankroll := a.Standing().ChipBalance
	a.Act(protocol.Raise, 60)
	b.Act(protocol.Call, 0)
	c.Act(protocol.Call, 0)
	b.Act(protocol.Raise, 100)
	turn := nextTurn(c)

	scheduleLeave(a)
	a.Send(&protocol.LeaveTable{})
	requireError(a, protocol.CodeLeavePending)
	snapshot := c.Resync(nil).Snapshot
	assert.Equal(t, turn.TurnToken, snapshot.Hero.TurnToken)
	assert.EqualValues(t, 280, snapshot.Pot)
	assert.Equal(t, bankroll, a.Standing().ChipBalance, "nothing is paid before the hand ends")

	c.Do(harness.Answer(turn, protocol.Fold, 0))
	assert.Equal(t, map[int]int64{a.Seat: 1940, b.Seat: 2120, c.Seat: 1940}, nextResult(a).FinalStacks)
	assert.Subset(t, latest(t, a.Socket, "player_action"), object{"name": a.Name, "action": "fold", "reason": "left"})
	assert.EqualValues(t, 1940, a.AwaitLeft().Stack)
	a.Send(&protocol.LeaveTable{})
	requireError(a, protocol.CodeNotAtTable)
	assert.Equal(t, bankroll+1940, a.Standing().ChipBalance)
	assert.Len(t, harness.Next[*protocol.HandStart](c.Socket).Players, 2)
	assert.Equal(t, a.Seat, s.SitDown(2000)[0].Seat)
	s.RequireCleanAudit()
}

func TestJoinBehindAMidHandLeaveWaitsForIt(t *testing.T) {
	t.Parallel()
	a, b := headsUp(harness.NewServer(t), 2000)
	harness.Next[*protocol.HoleCards](b.Socket)
	b.Send(&protocol.LeaveTable{})
	b.Send(&protocol.JoinLobby{BuyIn: 3000})
	b.Send(&protocol.JoinLobby{BuyIn: 4000})
	requireError(b, protocol.CodeAlreadyInLobby)
	a.Act(protocol.Call, 0)

	assert.EqualValues(t, 1980, b.AwaitLeft().Stack)
	b.AwaitSeat()
	assert.Len(t, received(t, b.Socket, "error"), 1)
	assert.EqualValues(t, 3000, b.Standing().ChipsAtTable)

	// A second leave_table takes the join_lobby back.
	actor, turn := harness.AwaitTurn(t, a, b)
	waiter := map[*harness.Player]*harness.Player{a: b, b: a}[actor]
	for _, m := range []protocol.Message{&protocol.LeaveTable{}, &protocol.JoinLobby{}, &protocol.LeaveTable{}} {
		waiter.Send(m)
	}
	requireError(waiter, protocol.CodeLeavePending)
	actor.Do(harness.Answer(turn, protocol.Fold, 0))
	waiter.AwaitLeft()
	waiter.Join(1234)
	assert.EqualValues(t, 1234, waiter.Standing().ChipsAtTable)
}

func TestAllInStaysLiveWhenItsPlayerLeaves(t *testing.T) {
	t.Parallel()
	a, b := headsUp(harness.NewServer(t), 2000)
	a.Act(protocol.AllIn, 0)
	scheduleLeave(a)
	b.Act(protocol.Call, 0)

	result := nextResult(a)
	require.Contains(t, result.ShownCards, a.Seat)
	assert.Equal(t, result.FinalStacks[a.Seat], a.AwaitLeft().Stack)
	assert.Equal(t, 3000+result.FinalStacks[a.Seat], a.Standing().ChipBalance)
}
