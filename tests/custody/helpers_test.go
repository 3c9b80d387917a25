package custody_test

import (
	"net/http"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
	"github.com/pitboss-poker/pitboss/workflows"
)

func execSQL(s *harness.Server, sql string, args ...any) { harness.Query[int](s, sql, args...) }

func emptyTable(s *harness.Server) string {
	settings := harness.SmallStakes()
	settings.RakePercent = 10
	return s.Register("").Host(settings)
}

// fundedTable has one connected player with 300 chips.
func fundedTable(s *harness.Server) (string, *harness.Player) {
	table := emptyTable(s)
	return table, s.BuyIn(table, 3, 300)
}

// rakedTable has played one hand, raked 2, and is in its second.
func rakedTable(t *testing.T, s *harness.Server) (table string, players []*harness.Player, stacks map[int]int64) {
	table = emptyTable(s)
	players = []*harness.Player{s.BuyIn(table, 0, 500), s.BuyIn(table, 3, 700)}
	result := harness.PlayHand(t, players, protocol.Check, protocol.Call)
	require.EqualValues(t, 2, result.Rake)
	return table, players, result.FinalStacks
}

// walkAway returns once the room knows that the player is gone.
func walkAway(t *testing.T, s *harness.Server, p *harness.Player) {
	p.Close()
	harness.Eventually(t, "the disconnect window", func() bool {
		return len(harness.Query[int](s, `SELECT 1 FROM windows w JOIN table_players s ON s.id = w.seat_id
			WHERE s.player_id = $1 AND w.kind = 'disconnect' AND w.closed_at IS NULL`, p.ID)) == 1
	})
}

func park(p *harness.Player) {
	p.Send(&protocol.SitOut{})
	harness.Next(p.Socket, func(m *protocol.SeatStateChanged) bool { return m.State == protocol.StateSittingOut })
}

func addPhantomChips(s *harness.Server, p *harness.Player, chips int64) {
	execSQL(s, "UPDATE table_players SET chip_balance = chip_balance + $2 WHERE player_id = $1 AND state <> 'gone'", p.ID, chips)
}

func idleFor(s *harness.Server, interval string, tables ...string) {
	execSQL(s, "UPDATE tables SET last_activity = now() - $1::text::interval WHERE id = ANY($2)", interval, tables)
}

func post(s *harness.Server, path string, body any) harness.Response {
	return s.CallInternal(http.MethodPost, path, nil, body)
}

func escape(t *testing.T, s *harness.Server, table string) admin.Escape {
	return harness.Decode[admin.Escape](t, post(s, "/escape/"+table, nil), http.StatusAccepted)
}

// status is like "closed: escaped".
func status(s *harness.Server, table string) string {
	info := s.Table(table)
	if info.StatusReason == nil {
		return string(info.Status)
	}
	return string(info.Status) + ": " + *info.StatusReason
}

func awaitStatus(t *testing.T, s *harness.Server, table, want string) {
	t.Helper()
	harness.Eventually(t, "the table to be "+want, func() bool { return status(s, table) == want })
}

func requireClaim(t *testing.T, p *harness.Player, status protocol.ClaimStatus, amount int64) protocol.Claim {
	t.Helper()
	harness.Eventually(t, "a claim that is "+string(status), func() bool {
		claims := p.Claims()
		return len(claims) > 0 && claims[0].Status == status
	})
	claims := p.Claims()
	require.Len(t, claims, 1)
	require.Equal(t, amount, claims[0].Amount)
	return claims[0]
}

func holdOf(t *testing.T, s *harness.Server, table string) (hold admin.Hold) {
	t.Helper()
	harness.Eventually(t, "a hold", func() bool {
		for _, hold = range harness.Decode[admin.HoldList](t, s.CallInternal(http.MethodGet, "/admin/holds", nil, nil), http.StatusOK).Holds {
			if hold.TableID == table {
				return true
			}
		}
		return false
	})
	return hold
}

// startSweep runs what a schedule would, so that a test knows when the sweep has ended.
func startSweep(t *testing.T, s *harness.Server, sweep any) (wait func() workflows.Tally) {
	run, err := s.Temporal().ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{TaskQueue: workflows.TaskQueue}, sweep, workflows.Sweep{})
	require.NoError(t, err)
	return func() (tally workflows.Tally) {
		require.NoError(t, run.Get(t.Context(), &tally))
		return tally
	}
}

func reap(t *testing.T, s *harness.Server) workflows.Tally {
	return startSweep(t, s, workflows.IdleReaper)()
}

func reconcile(t *testing.T, s *harness.Server) workflows.Tally {
	return startSweep(t, s, workflows.CloseTableReconcile)()
}

func gauge(t *testing.T, s *harness.Server, name string) float64 {
	t.Helper()
	metrics := s.CallInternal(http.MethodGet, "/metrics", nil, nil).Body
	found := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindSubmatch(metrics)
	require.NotNil(t, found, "no %s in\n%s", name, metrics)
	value, err := strconv.ParseFloat(string(found[1]), 64)
	require.NoError(t, err)
	return value
}
