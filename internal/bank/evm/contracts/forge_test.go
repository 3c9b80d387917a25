package contracts

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// The tests are in test/, in Solidity.
func TestForge(t *testing.T) {
	forge, err := filepath.Abs("../../../../.tools/evm/bin/forge")
	require.NoError(t, err)
	require.FileExists(t, forge, "run `make evm-tools`")

	output, err := exec.CommandContext(t.Context(), forge, "test", "--color", "never").CombinedOutput()

	require.NoError(t, err, "%s", output)
	require.Contains(t, string(output), "[PASS] test")
	require.Contains(t, string(output), "[PASS] invariant")
}
