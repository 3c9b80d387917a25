package custody_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
	"github.com/pitboss-poker/pitboss/workflows"
)

// briskLease has a table that needs loading looked at every second.
const briskLease = "PITBOSS_LEASE=6s"

// awaitAlarm waits for an alarm of that kind whose line names the subject.
func awaitAlarm(process *harness.Process, kind, subject string) {
	process.Await("the alarm "+kind+" about "+subject, func() bool {
		return slices.ContainsFunc(strings.Split(process.Log(), "\n"), func(line string) bool {
			return strings.Contains(line, `"alarm":"`+kind+`"`) && strings.Contains(line, subject)
		})
	})
}

func awaitToldStuck(p *harness.Player) {
	harness.Next(p.Socket, func(m *protocol.TableStateChanged) bool { return m.Reason != nil && *m.Reason == "stuck" })
}

// game is a hosted table in its first hand, at which each of two players began with 500.
type game struct {
	id      string
	players []*harness.Player
}

func newGame(s *harness.Server) game {
	id := emptyTable(s)
	return game{id, []*harness.Player{s.BuyIn(id, 0, 500), s.BuyIn(id, 3, 500)}}
}

func (g game) fold(t *testing.T) protocol.HandID {
	actor, turn := harness.AwaitTurn(t, g.players...)
	actor.Do(harness.Answer(turn, protocol.Fold, 0))
	return turn.HandID
}

func failHands(s *harness.Server, tableID string) harness.Fault {
	return s.FailWrites("hands", "NEW.table_id = '%s'", tableID)
}

// failRaising fails whatever would raise a column of a table's own row.
func failRaising(s *harness.Server, tableID, column string) {
	now := harness.Query[int64](s, "SELECT "+column+" FROM tables WHERE id = $1", tableID)[0]
	s.FailWrites("tables", "NEW.id = '%s' AND NEW.%s > %d", tableID, column, now)
}

// The faults are never mended. All are planted first, so that the tables take their time together.
func TestATableIsEscapedWhicheverOfItsWritesFailsForEver(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, briskLease)
	s.StartWorker()
	faults := map[string]func(game){
		"a hand": func(g game) {
			failHands(s, g.id)
			g.fold(t)
		},
		"a seat": func(g game) {
			s.FailWrites("table_players", "NEW.table_id = '%s' AND NEW.state = 'sitting_out'", g.id)
			g.players[0].Send(&protocol.SitOut{})
		},
		"a window": func(g game) {
			walkAway(t, s, g.players[0])
			s.FailWrites("windows", "NEW.table_id = '%s'", g.id)
			g.players[0].Reconnect()
		},
		"a deposit": func(g game) {
			s.FailWrites("deposit_intents", "NEW.table_id = '%s' AND NEW.status IN ('landed', 'credited')", g.id)
			g.players[0].Deposit(100)
		},
		"every write of its room": func(g game) {
			failRaising(s, g.id, "revision")
			g.fold(t)
		},
		"loading it": func(g game) {
			failRaising(s, g.id, "seq_limit")
			execSQL(s, "UPDATE tables SET epoch = epoch + 1 WHERE id = $1", g.id)
			g.fold(t)
		},
	}
	games := map[string]game{}
	for name, plant := range faults {
		games[name] = newGame(s)
		plant(games[name])
	}

	newcomer := s.Register("")
	newcomer.Connect()
	for name, g := range games {
		awaitAlarm(s.Gateway, "table_stuck", g.id)
		newcomer.Send(&protocol.ReserveSeat{TableID: g.id})
		require.Contains(t, newcomer.AwaitError(protocol.CodeUnavailable).Message, "stuck", name)
	}
	require.EqualValues(t, len(games), gauge(t, s, "pitboss_tables_stuck"))
	listed := s.Run("admin", "stuck").Stdout
	for name, g := range games {
		require.Regexp(t, g.id+" .* a planted fault", listed, name)
		escape(t, s, g.id)
	}

	for name, g := range games {
		awaitStatus(t, s, g.id, "closed: escaped")
		requireClaim(t, g.players[1], protocol.ClaimClaimable, 500)
		require.False(t, g.players[0].ActiveGame().Playing, name)
	}
	harness.Eventually(t, "the deposit to become a claim too", func() bool { return len(games["a deposit"].players[0].Claims()) == 2 })
	require.Zero(t, gauge(t, s, "pitboss_tables_stuck"))
	require.Empty(t, harness.Query[int](s, "SELECT 1 FROM open_windows"), "the window that could not be closed holds nothing up")
	s.RequireCleanAudit()
}

func TestEveryWayOutWorksAtAStuckTable(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, briskLease)
	s.StartWorker()
	stick := func() (game, protocol.HandID) {
		g := newGame(s)
		failHands(s, g.id)
		return g, g.fold(t)
	}
	frozen, voided := stick()
	stoodUp, _ := stick()
	reaped, _ := stick()
	event := s.HostTournament(harness.SitAndGo(2, 2))
	entrants := game{players: s.Entrants(event, 2)}
	entrants.players[0].AwaitSeat()
	entrants.id = entrants.players[0].TableID
	failHands(s, entrants.id)
	entrants.fold(t)
	for _, g := range []game{frozen, stoodUp, reaped, entrants} {
		awaitToldStuck(g.players[0])
	}
	operate := func(args ...string) {
		result := s.Run(append(append([]string{"admin"}, args...), "--reason", "it is stuck")...)
		require.Zero(t, result.ExitCode, result.Stderr)
	}

	operate("freeze", frozen.id)
	require.Equal(t, "frozen: it is stuck", status(s, frozen.id))
	require.Equal(t, websocket.CloseServiceRestart, frozen.players[0].AwaitEnd())
	replay, err := json.Marshal(frozen.players[0].Reconnect().ReplayedEvents)
	require.NoError(t, err)
	require.Regexp(t, fmt.Sprintf(`"hand_voided"[^}]*%s`, voided), string(replay))

	// A host could void a hand that they were losing, so only an operator goes past the room.
	execSQL(s, "UPDATE tables SET host_id = $2 WHERE id = $1", stoodUp.id, stoodUp.players[0].ID)
	require.Equal(t, http.StatusServiceUnavailable, s.Call(http.MethodDelete, "/api/tables/"+stoodUp.id+"/seats/3", stoodUp.players[0].Key, nil).Status)
	operate("stand-up", stoodUp.id, "3")
	harness.Eventually(t, "the seat to be free", func() bool { return !stoodUp.players[1].ActiveGame().Playing })
	require.EqualValues(t, 5000, stoodUp.players[1].Standing().ChipBalance)

	idleFor(s, "31 minutes", reaped.id)
	require.NotContains(t, reap(t, s), workflows.ReapStuck, "the operator gets time to mend it")
	execSQL(s, "UPDATE stalls SET since = now() - interval '31 minutes'")
	require.Equal(t, workflows.Tally{workflows.ReapStuck: 1}, reap(t, s))
	awaitStatus(t, s, reaped.id, "closed: escaped")

	operate("cancel", event)
	s.AwaitTournament(event, "the refunds", func(t protocol.Tournament) bool { return t.State == protocol.Cancelled })
	s.RequireCleanAudit()
}

func TestAStuckLobbyTableHoldsUpNobodyElseAndResumesOnceMended(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	stuck := game{players: s.SitDown(2000, 2000)}
	stuck.id = stuck.players[0].TableID
	fault := failHands(s, stuck.id)
	hand := stuck.fold(t)

	// They ask before it is known to be stuck, so they are sent there first.
	others := s.SitDown(2000, 2000)
	require.NotEqual(t, stuck.id, others[0].TableID)
	harness.PlayHand(t, others, protocol.Fold)
	awaitToldStuck(stuck.players[0])
	require.Equal(t, "open: stuck", status(s, stuck.id))
	stuck.players[1].Reconnect()
	require.Equal(t, "stuck", *harness.Next[*protocol.GameState](stuck.players[1].Socket).Settings.TableStatusReason)

	fault.Mend()
	require.Nil(t, harness.Next[*protocol.TableStateChanged](stuck.players[0].Socket).Reason)
	require.Equal(t, hand, harness.PlayHand(t, stuck.players).HandID)
	require.Equal(t, "open", status(s, stuck.id))
	require.Equal(t, 1, strings.Count(s.Gateway.Log(), `"alarm"`))
	s.RequireCleanAudit()
}

func TestANewcomerWhoseOwnRowsFailStopsNoTable(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	players := s.SitDown(2000, 2000)
	cursed := s.Register("")
	s.FailWrites("table_players", "NEW.player_id = '%s'", cursed.ID)
	cursed.Connect()
	cursed.Send(&protocol.JoinLobby{BuyIn: 2000})

	cursed.AwaitError(protocol.CodeSeatFailed)
	awaitAlarm(s.Gateway, "seat_failed", cursed.ID)
	harness.PlayHand(t, players, protocol.Fold)
	require.Equal(t, players[0].TableID, s.SitDown(2000)[0].TableID)
	s.RequireCleanAudit()
}
