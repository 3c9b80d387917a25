package wire_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// chips is a player's bankroll, chips at the table, score and number of grants.
func chips(p *harness.Player) []int64 {
	standing := p.Standing()
	return []int64{standing.ChipBalance, standing.ChipsAtTable, standing.Score, standing.Rebuys}
}

func TestBuyInOutsideTheRangeBecomesTheDefault(t *testing.T) {
	t.Parallel()
	p := newcomer(harness.NewServer(t))
	for buyIn, stack := range map[string]int64{
		"1000": 1000, "5000": 5000, "1500.0": 1500, "999": 2000, "5001": 2000, "0": 2000, "-1": 2000, "1e30": 2000, "null": 2000,
	} {
		p.SendText(`{"type":"join_lobby","buy_in":` + buyIn + `}`)
		p.AwaitSeat()
		assert.Equal(t, []int64{5000 - stack, stack, 5000, 0}, chips(p), buyIn)
		leave(p)
		assert.Equal(t, []int64{5000, 0, 5000, 0}, chips(p), buyIn)
	}
}

// loseAllBut has a player give up a heads-up hand and the seat, with so many chips left.
func loseAllBut(t *testing.T, keep int64, loser, winner *harness.Player) {
	t.Helper()
	actor, turn := harness.AwaitTurn(t, loser, winner)
	if actor == winner {
		winner.Do(harness.Answer(turn, protocol.Call, 0))
		turn = nextTurn(loser)
	}
	loser.Do(harness.Answer(turn, protocol.Raise, turn.MaxRaise-keep))
	winner.Act(protocol.AllIn, 0)
	leave(loser)
}

func TestNobodyIsStuckBrokeAndGrantsCountAgainstTheScore(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, oneHand)
	a, b := headsUp(s, 5000)
	requireNoRebuy := func() {
		t.Helper()
		a.Send(&protocol.Rebuy{Amount: 1500})
		requireError(a, protocol.CodeCannotRebuy)
		refusal := harness.Decode[object](t, s.Call(http.MethodPost, "/api/season/rebuy", a.Key, nil), http.StatusBadRequest)
		assertJSON(t, `{"code":"cannot_rebuy"}`, without(refusal["detail"].(object), "message"))
	}

	loseAllBut(t, 1000, a, b)
	requireNoRebuy()
	a.Join(3000)
	assert.Equal(t, []int64{0, 1000, 1000, 0}, chips(a), "the buy-in shrinks to the bankroll")

	loseAllBut(t, 900, a, b)
	a.Send(&protocol.Rebuy{Amount: 99999})
	harness.Next[*protocol.RebuyConfirmed](a.Socket)
	assertFrame(t, `{"type":"rebuy_confirmed","new_stack":0,"chip_balance":2400}`, latest(t, a.Socket, "rebuy_confirmed"))
	requireNoRebuy()
	assert.Equal(t, []int64{2400, 0, 900, 1}, chips(a))

	a.Join(5000)
	loseAllBut(t, 300, a, b)
	a.Join(1000)
	assert.Equal(t, []int64{800, 1000, -1200, 2}, chips(a), "join_lobby grants too, with no cooldown")

	loseAllBut(t, 100, a, b)
	confirmed := harness.Decode[object](t, s.Call(http.MethodPost, "/api/season/rebuy", a.Key, nil), http.StatusOK)
	assertJSON(t, `{"new_stack":0,"chip_balance":2400}`, confirmed)
	assert.Equal(t, []int64{2400, 0, -2100, 3}, chips(a))
	assert.Equal(t, []int64{0, 12100, 12100, 0}, chips(b))

	b.Send(&protocol.Rebuy{})
	requireError(b, protocol.CodeCannotRebuy) // An empty bankroll is not enough: the stack counts.
	s.RequireCleanAudit()
}
