package release_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

const (
	// noSweeps leaves it to a test when the schedules fire, whatever the date.
	noSweeps = "PITBOSS_SWEEP_INTERVAL=876000h"
	// devGateway makes a gateway the successor of the one inside pitboss-dev.
	devGateway = "PITBOSS_GATEWAY_ID=pitboss-dev"
)

// dev is a pitboss-dev that is ready.
type dev struct {
	*harness.Process
	t *testing.T
}

func startDev(t *testing.T, dir string, flags ...string) dev {
	t.Helper()
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "env")))
	command := harness.Command{
		Path:     harness.Binary(t, "pitboss-dev"),
		Args:     slices.Concat([]string{"--data", dir, "--listen", harness.FreeAddress(t)}, flags),
		Settings: []string{noSweeps, "PITBOSS_REQUEST_TIMEOUT=1m", "PITBOSS_LEASE=1m"},
	}
	d := dev{command.Start(t), t}
	d.Await("pitboss-dev to be ready", func() bool { return harness.ReadEnvFile(dir) != nil })
	return d
}

// printed returns what follows a label in the list of addresses and keys.
func (d dev) printed(label string) string {
	d.t.Helper()
	found := regexp.MustCompile(`(?m)^  ` + label + ` +(\S+)`).FindStringSubmatch(d.Log())
	require.NotNil(d.t, found, "pitboss-dev has not printed its %s", label)
	return found[1]
}

// count runs a query for one number.
func count(t *testing.T, databaseURL, query string) int {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), databaseURL)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	var number int
	require.NoError(t, conn.QueryRow(t.Context(), query).Scan(&number))
	return number
}
