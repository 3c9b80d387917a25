package deploy_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	result := harness.Command{Path: program, Args: args}.Run(t)
	require.Zero(t, result.ExitCode, result.Stderr)
}

// The commands are those of docs/operations.md.
func TestABackupOfALiveSystemIsRestoredAndPlaysOn(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	worker := s.StartWorker()
	leaver := s.BuyIn(newTable(s), 0, 500)
	worker.Stop()
	leaver.Send(&protocol.LeaveTable{})
	harness.Eventually(t, "the cash-out", func() bool { return count(s, "cash_outs WHERE status = 'open'") == 1 })
	players := s.SitDown(2000, 2000)
	backedUp := harness.PlayHand(t, players, protocol.Fold).FinalStacks
	dump := filepath.Join(t.TempDir(), "pitboss.dump")
	run(t, "pg_dump", "--format=custom", "--file="+dump, s.DatabaseURL)

	// Life goes on, and a restart takes table_seq past the limit that the backup holds.
	worker.Restart()
	leaver.AwaitLeft()
	s.RestartGateway()
	for _, p := range players {
		p.Connect()
	}
	harness.PlayHand(t, players, protocol.Fold)
	s.Gateway.Kill()
	worker.Kill()
	seen := players[0].Mark(players[0].TableID)
	epoch := harness.Query[int64](s, "SELECT epoch FROM tables WHERE id = $1", players[0].TableID)[0]

	env := harness.NewEnv(t)
	run(t, "pg_restore", "--single-transaction", "--no-owner", "--dbname="+env.DatabaseURL, dump)
	run(t, "psql", "--set=ON_ERROR_STOP=1", "--file="+deployFile("after-restore.sql"), env.DatabaseURL)
	restored := harness.Serve(t, env)
	restored.RequireCleanAudit()
	require.Equal(t, 1, count(restored, "hands"))
	require.Equal(t, 1, count(restored, "tables WHERE id = $1 AND epoch > $2", players[0].TableID, epoch))
	require.Len(t, restored.Table(players[0].TableID).Seats, len(backedUp))
	for _, seat := range restored.Table(players[0].TableID).Seats {
		require.Equal(t, backedUp[seat.Seat], seat.Stack)
	}

	s.Listen, s.Address = restored.Listen, restored.Address
	require.Greater(t, players[0].Reconnect().TableSeq, seen)
	players[1].Connect()
	harness.PlayHand(t, players, protocol.Fold)
	restored.StartWorker()
	harness.Eventually(t, "the cash-out to be paid", func() bool { return count(restored, "cash_outs WHERE status = 'open'") == 0 })
	require.EqualValues(t, bankroll, leaver.Standing().ChipBalance)
	restored.RequireCleanAudit()
}
