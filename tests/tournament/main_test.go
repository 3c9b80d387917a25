// Package tournament_test plays tournaments on real processes.
package tournament_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const opening = 5000

// newServer has a lease short enough for a gateway to find new tables soon.
func newServer(t *testing.T) *harness.Server {
	t.Parallel()
	s := harness.NewServer(t, "PITBOSS_LEASE=6s")
	s.StartWorker()
	return s
}

func awaitState(s *harness.Server, id string, state protocol.TournamentState) protocol.Tournament {
	return s.AwaitTournament(id, "the tournament to be "+string(state), func(t protocol.Tournament) bool { return t.State == state })
}

// start returns once every entrant of a new sit-and-go has been told of their seat.
func start(s *harness.Server, settings protocol.NewTournament) (id string, players []*harness.Player) {
	id = s.HostTournament(settings)
	players = s.Entrants(id, int(*settings.Entrants))
	for _, p := range players {
		p.AwaitSeat()
	}
	return id, players
}

// answer plays any turn that the player has: all-in if bold, and otherwise a fold.
func answer(p *harness.Player, bold bool) {
	turn, ok := harness.Poll[*protocol.YourTurn](p.Socket)
	if !ok {
		return
	}
	kind := protocol.Fold
	if bold {
		kind = turn.ValidActions[len(turn.ValidActions)-1].Action
	}
	p.Send(harness.Answer(turn, kind, 0))
}

func shoveUntil(s *harness.Server, id string, players []*harness.Player, what string, wanted func(protocol.Tournament) bool) protocol.Tournament {
	return s.AwaitTournament(id, what, func(t protocol.Tournament) bool {
		if wanted(t) {
			return true
		}
		for _, p := range players {
			answer(p, true)
		}
		return false
	})
}

func finished(t protocol.Tournament) bool { return t.State == protocol.Finished }

// requireFairResult works the places and prizes out again from the stored hands.
func requireFairResult(t *testing.T, s *harness.Server, event protocol.Tournament) {
	t.Helper()
	const exits = `
		SELECT ARRAY[e.heat, -hp.profit] FROM tournament_entries e
		JOIN hands h ON h.id = e.hand_id JOIN hand_players hp ON hp.hand_ordinal = h.ordinal AND hp.player_id = e.player_id
		JOIN table_players seat ON seat.id = e.seat_id AND seat.elimination_order = e.elimination_order
		WHERE e.tournament_id = $1 ORDER BY e.elimination_order DESC`
	outs := append([][]int64{nil}, harness.Query[[]int64](s, exits, event.TournamentID)...)
	require.Len(t, outs, event.Registered)
	require.Len(t, event.Standings, event.Registered)
	require.True(t, slices.IsSortedFunc(outs[1:], func(a, b []int64) int { return slices.Compare(b, a) }), "a smaller stack finished ahead: %v", outs)
	require.Empty(t, harness.Query[string](s, `
		SELECT a.id::text FROM tournament_entries a JOIN hands ha ON ha.id = a.hand_id
		JOIN tournament_entries b ON b.tournament_id = a.tournament_id JOIN hands hb ON hb.id = b.hand_id AND hb.table_id = ha.table_id
		WHERE ha.number < hb.number AND a.heat >= b.heat OR ha.id = hb.id AND a.heat <> b.heat`), "the order does not follow the hands")

	prizes, total := append(slices.Clone(event.Prizes), make([]int64, event.Registered)...), int64(0)
	for i, entrant := range event.Standings {
		tied := func(out []int64) bool { return slices.Equal(out, outs[i]) }
		best, shared, sharers := slices.IndexFunc(outs, tied), int64(0), 0
		for ; best+sharers < len(outs) && tied(outs[best+sharers]); sharers++ {
			shared += prizes[best+sharers]
		}
		require.Equal(t, best+1, *entrant.Place, entrant.Name)
		require.InDelta(t, float64(shared)/float64(sharers), entrant.Prize, 0.999, entrant.Name)
		if total += entrant.Prize; i == 0 {
			require.Nil(t, entrant.EliminationOrder)
		} else {
			require.Equal(t, event.Registered-i, *entrant.EliminationOrder)
		}
	}
	require.Equal(t, event.BuyIn*int64(event.Registered), total)

	const bankrolls = `SELECT a.balance FROM unnest($1::text[]) WITH ORDINALITY n(name, i) JOIN players p USING (name)
		JOIN accounts a ON a.kind = 'bankroll' AND a.owner_id = p.id ORDER BY n.i`
	var names []string
	var want []int64
	for _, entrant := range event.Standings {
		names, want = append(names, entrant.Name), append(want, opening-event.BuyIn+entrant.Prize)
	}
	require.Equal(t, want, harness.Query[int64](s, bankrolls, names))
	requireConcluded(t, s)
}

func requireConcluded(t *testing.T, s *harness.Server) {
	t.Helper()
	require.Empty(t, harness.Query[string](s, "SELECT id::text FROM tables WHERE kind = 'tournament' AND (status <> 'closed' OR tournament_state = 'running')"))
	require.Empty(t, harness.Query[string](s, "SELECT id::text FROM tournament_entries WHERE live"))
	s.RequireCleanAudit()
}
