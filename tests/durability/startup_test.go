package durability_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestCommandsRefuseADatabaseUntilItIsMigrated(t *testing.T) {
	t.Parallel()
	env := harness.NewEnv(t)
	for _, command := range []string{"gateway", "worker", "audit"} {
		refused := env.Run(command)
		require.Equal(t, 1, refused.ExitCode, command)
		require.Contains(t, refused.Stderr, "pitboss migrate", command)
	}

	first, second := env.Run("migrate"), env.Run("migrate")

	require.Zero(t, first.ExitCode, first.Stderr)
	require.Contains(t, first.Stdout, "applied")
	require.Equal(t, harness.Result{Stdout: "the database is up to date\n"}, second)
	require.Zero(t, env.Run("audit").ExitCode)
}

func TestProcessesRefuseToStartWithoutBothKeys(t *testing.T) {
	t.Parallel()
	env := harness.NewEnv(t)
	require.Zero(t, env.Run("migrate").ExitCode)
	for _, command := range []string{"gateway", "worker"} {
		for _, key := range []string{"PITBOSS_SERVICE_KEY", "PITBOSS_ADMIN_KEY"} {
			refused := env.Command([]string{command}, key+"=").Run(t)
			require.Equal(t, 1, refused.ExitCode, command)
			require.Contains(t, refused.Stderr, key, command)
		}
	}
}
