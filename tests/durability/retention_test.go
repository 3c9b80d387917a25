package durability_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestOldSeatsAndTheirTransfersAreFoldedWithNoSetting(t *testing.T) {
	t.Parallel()
	server := harness.NewServer(t)
	visitor := server.SitDown(buyIn)[0]
	visitor.Send(&protocol.LeaveTable{})
	visitor.AwaitLeft()
	change(t, server, "UPDATE table_players SET last_checkpoint_at = now() - interval '31 days'")
	change(t, server, "UPDATE ledger_transfers SET created_at = now() - interval '31 days'")
	server.StartWorker("PITBOSS_SWEEP_INTERVAL=1s")
	awaitRow[bool](t, server, "SELECT true FROM ledger_transfers HAVING count(*) = 1 AND NOT EXISTS (SELECT FROM table_players)")
	audit := server.Run("audit", "--full")
	require.Zero(t, audit.ExitCode, audit.Stdout)
}

func TestOldHandsAreDeletedAndStillAccountedFor(t *testing.T) {
	t.Parallel()
	server := harness.NewServer(t)
	players := server.SitDown(buyIn, buyIn)
	var hands []protocol.HandID
	for range 5 {
		hands = append(hands, harness.PlayHand(t, players, protocol.Fold).HandID)
	}
	change(t, server, "UPDATE hands SET ended_at = now() - interval '2 days' WHERE number <> 3")
	server.StartWorker("PITBOSS_HAND_RETENTION=24h", "PITBOSS_SWEEP_INTERVAL=1s")
	awaitRow[bool](t, server, "SELECT true FROM hands HAVING count(*) < 5")
	require.Equal(t, []protocol.HandID{hands[2], hands[4]}, storedHands(server), "the recent hand, and the table's last")
	require.Equal(t, 4, one[int](t, server, "SELECT count(*) FROM hand_players"))
	require.Contains(t, server.Run("audit").Stdout, "5 hands, 4 transfers")

	server.RestartGateway()
	for _, p := range players {
		p.Reconnect()
	}
	require.EqualValues(t, 6, harness.Next[*protocol.HandStart](players[0].Socket).HandNumber)
	harness.PlayHand(t, players, protocol.Fold)
	server.RequireCleanAudit()

	change(t, server, "UPDATE ledger_transfers SET amount = amount + 1 WHERE reason = 'opening'")
	server.RequireCleanAudit()
	require.Contains(t, server.Run("audit", "--full").Stdout, "but its transfers add up to")
	change(t, server, "UPDATE table_players SET chip_balance = chip_balance + 1 - 2 * seat")
	require.Contains(t, server.Run("audit").Stdout, "but was issued and has won")
}
