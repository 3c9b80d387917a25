package dev_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestTheChainDemoEndsWithTheRightWalletsAndItsChainOutlivesAKill(t *testing.T) {
	t.Parallel()
	dir := harness.DataFolder(t)
	dev := devCommand(t, dir, "--chain", "evm", "--fast", "--bots", "1", "--request-timeout", "1m", "--sweep-interval", "876000h", "--listen", harness.FreeAddress(t)).Start(t)
	for life := 1; life <= 2; life++ {
		if life > 1 {
			dev.Restart()
		}
		env := awaitReady(dev, dir, life)
		require.Equal(t, printed(t, dev, "Vault"), env["PITBOSS_EVM_VAULT"])
		dev.Await("the demo to end", func() bool {
			require.NotContains(t, dev.Log(), "It failed")
			return strings.Count(dev.Log(), "Every wallet is right") == life
		})
	}

	// The first table's rake is still in its pool, which a chain that had started afresh would lack.
	var settings []string
	for name, value := range harness.ReadEnvFile(dir) {
		settings = append(settings, name+"="+value)
	}
	audit := harness.Command{Path: harness.Binary(t, "pitboss"), Args: []string{"audit", "--json", "--request-timeout", "1m"}, Settings: settings}.Run(t)
	require.Zero(t, audit.ExitCode, audit.Stdout+audit.Stderr)
	require.Equal(t, 2, strings.Count(audit.Stdout, `"bank":"evm","owed"`), "a verdict for each table: %s", audit.Stdout)
	require.Contains(t, audit.Stdout, `"bank":"evm","status":"solvent"`)
	require.NotContains(t, audit.Stdout, "chain_reset")
}
