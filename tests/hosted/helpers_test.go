package hosted_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/holdem"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

const bankroll = 5000

func newTable(s *harness.Server) string { return s.Register("").Host(harness.SmallStakes()) }

func newcomer(s *harness.Server) *harness.Player {
	p := s.Register("")
	p.Connect()
	return p
}

// headsUp seats two players with 500 each. Their first hand waits for the button to act.
func headsUp(s *harness.Server, table string) (button, bigBlind *harness.Player) {
	return s.BuyIn(table, 0, 500), s.BuyIn(table, 1, 500)
}

// foldHand plays one hand in which everybody folds to the big blind.
func foldHand(t *testing.T, players ...*harness.Player) *protocol.HandResult {
	t.Helper()
	return harness.PlayHand(t, players, protocol.Fold)
}

// bust plays until the loser has nothing. It looks at both hands on the river, and stakes the
// loser's stack only when it is beaten.
func bust(t *testing.T, loser, winner *harness.Player) *protocol.BustRebuyWindow {
	t.Helper()
	strength := func(p *harness.Player, board []string) holdem.Strength {
		dealt := harness.All[*protocol.HoleCards](p.Socket)
		cards, err := holdem.ParseCards(strings.Join(slices.Concat(dealt[len(dealt)-1].Cards, board), ""))
		require.NoError(t, err)
		return holdem.Evaluate(cards...)
	}
	var window *protocol.BustRebuyWindow
	harness.Eventually(t, "a bust", func() (busted bool) {
		for _, p := range []*harness.Player{loser, winner} {
			turn, ok := harness.Poll[*protocol.YourTurn](p.Socket)
			if !ok {
				continue
			}
			wishes := []protocol.ActionKind{protocol.Check, protocol.Call, protocol.AllIn}
			if board := turn.CommunityCards; p == loser && len(board) == 5 {
				wishes = []protocol.ActionKind{protocol.Fold}
				if strength(loser, board) < strength(winner, board) {
					wishes = []protocol.ActionKind{protocol.AllIn}
				}
			}
			offered := slices.IndexFunc(wishes, func(kind protocol.ActionKind) bool {
				return slices.ContainsFunc(turn.ValidActions, func(v protocol.ValidAction) bool { return v.Action == kind })
			})
			p.Do(harness.Answer(turn, wishes[offered], 0))
		}
		window, busted = harness.Poll[*protocol.BustRebuyWindow](loser.Socket)
		return busted
	})
	return window
}

func requireRefused(p *harness.Player, request protocol.Message, code protocol.Code) protocol.Error {
	p.Send(request)
	return p.AwaitError(code)
}

func requireBankroll(t *testing.T, p *harness.Player, want int64) {
	t.Helper()
	require.Equal(t, want, p.Standing().ChipBalance, "the bankroll of %s", p.Name)
}

func awaitState(watcher, subject *harness.Player, state protocol.SeatState) protocol.GameSeat {
	return harness.Next(watcher.Socket, func(m *protocol.SeatStateChanged) bool { return m.Name == subject.Name && m.State == state }).GameSeat
}

func awaitCredit(p *harness.Player) *protocol.DepositCredited {
	return harness.Next[*protocol.DepositCredited](p.Socket)
}

func sitOut(p *harness.Player) protocol.GameSeat {
	p.Send(&protocol.SitOut{})
	return awaitState(p, p, protocol.StateSittingOut)
}

func cashOut(p *harness.Player) *protocol.PlayerLeft {
	p.Send(&protocol.LeaveTable{})
	return p.AwaitLeft()
}

// seatOf is the player's seat as the public sees it, or the zero seat.
func seatOf(s *harness.Server, p *harness.Player) protocol.GameSeat {
	for _, seat := range s.Table(p.TableID).Seats {
		if seat.Name == p.Name {
			return seat
		}
	}
	return protocol.GameSeat{}
}

func setState(t *testing.T, s *harness.Server, table string, status protocol.TableStatus, reason string) {
	t.Helper()
	require.Equal(t, status, harness.Decode[protocol.TableInfo](t, s.SetTableState(table, status, reason), http.StatusOK).Status)
}

// requireCode checks a REST refusal, and returns its message.
func requireCode(t *testing.T, response harness.Response, status int, code protocol.Code) string {
	t.Helper()
	detail := harness.Decode[struct{ Detail protocol.Error }](t, response, status).Detail
	require.Equal(t, code, detail.Code)
	return detail.Message
}

// faultyFields lists the fields that a 422 names.
func faultyFields(t *testing.T, response harness.Response) (fields []string) {
	t.Helper()
	type fault struct{ Loc []string }
	for _, f := range harness.Decode[struct{ Detail []fault }](t, response, http.StatusUnprocessableEntity).Detail {
		fields = append(fields, f.Loc[1])
	}
	return fields
}

func standUp(s *harness.Server, key, table string, seat any) harness.Response {
	return s.Call(http.MethodDelete, fmt.Sprint("/api/tables/", table, "/seats/", seat), key, nil)
}

func openWindows(s *harness.Server, table string) []string {
	return harness.Query[string](s, "SELECT kind FROM windows WHERE table_id = $1 AND closed_at IS NULL ORDER BY kind", table)
}

func awaitWindows(t *testing.T, s *harness.Server, table string, kinds ...string) {
	t.Helper()
	harness.Eventually(t, fmt.Sprint("the open windows to be ", kinds), func() bool { return slices.Equal(openWindows(s, table), kinds) })
}

// bankOperations counts what the bank has been asked to do for a table.
func bankOperations(s *harness.Server, table string) int {
	return harness.Query[int](s, `SELECT count(*) FROM house_operations WHERE id IN
		(SELECT id FROM deposit_intents WHERE table_id = $1 UNION SELECT id FROM table_players WHERE table_id = $1)`, table)[0]
}
