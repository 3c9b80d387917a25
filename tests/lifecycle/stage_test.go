package lifecycle_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/banktest"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

const (
	bankroll = 5000
	buyIn    = 500
)

var (
	deposits = banktest.Match{Kind: bank.Deposit}
	cashOuts = banktest.Match{Kind: bank.CashOut}
	// shortWindows are safe behind a shut gate.
	shortWindows = []string{"PITBOSS_RESERVATION_TTL=300ms", "PITBOSS_BUST_REBUY_WINDOW=300ms"}
)

// stage is a server with one hosted table. No window ends until the test opens its gate.
type stage struct {
	*harness.Server
	t     *testing.T
	gate  *harness.Gate
	table string
	// bank is the worker's, if that runs in this process.
	bank       *banktest.Faulty
	stopWorker func()
}

// newStage makes the test parallel, and starts no worker.
func newStage(t *testing.T, settings ...string) *stage {
	t.Helper()
	t.Parallel()
	s := &stage{t: t}
	s.Server, s.gate = harness.NewGatedServer(t, settings...)
	s.table = s.Register("").Host(harness.SmallStakes())
	return s
}

func newStageWithBank(t *testing.T, settings ...string) *stage {
	t.Helper()
	s := newStage(t, settings...)
	s.bank = s.FaultyBank()
	s.runWorker()
	return s
}

func (s *stage) runWorker() {
	s.stopWorker = s.RunWorker(map[string]bank.Bank{table.HouseBank: s.bank})
}

// requireSound checks the books, and that no alarm has frozen the table.
func (s *stage) requireSound() {
	s.t.Helper()
	s.RequireCleanAudit()
	require.Equal(s.t, protocol.StatusOpen, s.Table(s.table).Status)
	require.NotContains(s.t, s.Gateway.Log(), `"alarm"`)
}

func (s *stage) reserve(seat int) *harness.Player {
	s.t.Helper()
	p := s.Register("")
	p.Connect()
	p.Reserve(s.table, seat)
	return p
}

// pair fills the first two seats, which starts a hand.
func (s *stage) pair() []*harness.Player {
	s.t.Helper()
	return []*harness.Player{s.BuyIn(s.table, 0, buyIn), s.BuyIn(s.table, 1, buyIn)}
}

// bust leaves one of a pair in a rebuy window.
func (s *stage) bust() (busted, winner *harness.Player) {
	s.t.Helper()
	players := s.pair()
	busted, winner = harness.PlayUntilBust(s.t, players[0], players[1])
	harness.Next[*protocol.BustRebuyWindow](busted.Socket)
	return busted, winner
}

// seatOf is a player's seat as anybody may see it. Its state is gone if they have none.
func (s *stage) seatOf(p *harness.Player) protocol.GameSeat {
	s.t.Helper()
	seats := s.Table(p.TableID).Seats
	if i := slices.IndexFunc(seats, func(seat protocol.GameSeat) bool { return seat.Name == p.Name }); i >= 0 {
		return seats[i]
	}
	return protocol.GameSeat{State: protocol.StateGone}
}

// awaitSeat waits for a state, and checks the stack and the bankroll that come with it.
func (s *stage) awaitSeat(p *harness.Player, state protocol.SeatState, stack, inBankroll int64) {
	s.t.Helper()
	var seat protocol.GameSeat
	harness.Eventually(s.t, p.Name+" to be "+string(state), func() bool {
		seat = s.seatOf(p)
		return seat.State == state
	})
	require.Equal(s.t, stack, seat.Stack, "stack")
	require.Equal(s.t, inBankroll, p.Standing().ChipBalance, "bankroll")
}

// awaitRow waits for a query to find something.
func awaitRow[T any](s *stage, sql string, args ...any) (row T) {
	s.t.Helper()
	for giveUp := time.Now().Add(harness.Patience); ; time.Sleep(50 * time.Millisecond) {
		if rows := harness.Query[T](s.Server, sql, args...); len(rows) > 0 {
			return rows[0]
		}
		require.True(s.t, time.Now().Before(giveUp), "timed out waiting for %s with %v", sql, args)
	}
}

func (s *stage) awaitIntent(request *protocol.Deposit, status table.IntentStatus) {
	s.t.Helper()
	awaitRow[bool](s, "SELECT true FROM deposit_intents WHERE request_id = $1 AND status = $2", request.RequestID, status)
}

// window is a stored window.
type window struct {
	ID       string
	Workflow string `json:"workflow_id"`
	Deadline time.Time
	Outcome  string
}

func (s *stage) windowOf(p *harness.Player, kind table.WindowKind) window {
	s.t.Helper()
	return awaitRow[window](s, `SELECT to_json(w) FROM windows w, table_players p
		WHERE p.id = seat_id AND player_id = $1 AND kind = $2 AND outcome IS NULL`, p.ID, kind)
}

// awaitEnd waits for a window's outcome, which must come with the deadline that it had.
func (s *stage) awaitEnd(w window, outcome table.Outcome) {
	s.t.Helper()
	w.Outcome = string(outcome)
	require.Equal(s.t, w, awaitRow[window](s, "SELECT to_json(w) FROM windows w WHERE id = $1 AND outcome IS NOT NULL", w.ID))
}

func outlast(windows ...window) {
	for _, w := range windows {
		time.Sleep(time.Until(w.Deadline))
	}
}

// reconnect asks for no resync, since waiting for its answer could pass over a turn.
func reconnect(players ...*harness.Player) {
	for _, p := range players {
		p.Connect()
	}
}

// redeem asks for a claim to be paid, and returns it once the bank has answered.
func (s *stage) redeem(p *harness.Player, claimID string) (claim protocol.Claim) {
	s.t.Helper()
	status := s.Call(http.MethodPost, "/api/me/claims/"+claimID+"/redeem", p.Key, nil).Status
	claim = s.onlyClaim(p)
	answer := map[protocol.ClaimStatus]int{protocol.ClaimPaid: http.StatusOK, protocol.ClaimClaimable: http.StatusConflict}[claim.Status]
	require.Contains(s.t, []int{answer, http.StatusAccepted}, status) // A slow payment goes on after the answer.
	return claim
}

// onlyClaim waits until a player has a claim that is not being paid.
func (s *stage) onlyClaim(p *harness.Player) protocol.Claim {
	s.t.Helper()
	var claims []protocol.Claim
	harness.Eventually(s.t, "a claim at rest", func() bool {
		claims = p.Claims()
		return len(claims) > 0 && !claims[0].Redeeming
	})
	require.Len(s.t, claims, 1)
	return claims[0]
}
