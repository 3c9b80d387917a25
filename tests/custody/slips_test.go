package custody_test

import (
	"net/http"
	"os/exec"
	"slices"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// atTerminal runs `pitboss admin` for an operator who types that answer, and returns all that it printed.
func atTerminal(t *testing.T, s *harness.Server, answer string, args ...string) (printed string, err error) {
	t.Helper()
	keyboard, terminal, err := pty.Open()
	require.NoError(t, err)
	defer keyboard.Close()
	defer terminal.Close()
	_, err = keyboard.WriteString(answer + "\n")
	require.NoError(t, err)

	command := s.Command(slices.Concat([]string{"admin"}, args, []string{"--operator=ann", "--reason=drill"}))
	process := exec.CommandContext(t.Context(), command.Path, command.Args...)
	process.Env = command.Settings
	process.Stdin = terminal
	output, err := process.CombinedOutput()
	return string(output), err
}

func adminAsksAtATerminal(t *testing.T, s *harness.Server) {
	decline := func(shown string, args ...string) {
		t.Helper()
		printed, err := atTerminal(t, s, "", args...)
		require.Error(t, err, printed)
		require.Regexp(t, `(?s)`+shown+`.*Go ahead\? \[y/N\].*nothing was done`, printed)
	}
	table, p := fundedTable(s)
	decline(`Stand up `+p.Name+`, who has 300 chips at "Test"`, "stand-up", table, "3")
	decline(`Close "Test", which is open and seats `+p.Name+`=300`, "escape", table)
	decline(`Close "Test"`, "close", table)
	require.Empty(t, harness.Query[string](s, "SELECT what FROM operator_actions WHERE what LIKE '%' || $1 || '%'", table))
	event := protocol.NewTournament{Name: "Sunday", BuyIn: 100, StartingStack: 1000, Seats: 6, Entrants: new(protocol.Amount(6))}
	made := harness.Decode[protocol.Tournament](t, s.Call(http.MethodPost, "/api/tournaments", p.Key, event), http.StatusCreated)
	decline(`Call off "Sunday"`, "cancel", made.TournamentID)

	addPhantomChips(s, p, 100)
	printed, err := atTerminal(t, s, "", "escape", table, "--yes")
	require.NoError(t, err, printed)
	hold := holdOf(t, s, table).ID
	decline(p.Name+` +\d+ +0 +-\d+ \(left out\).*with 300 to the house`, "resolve", hold, "--all-to-house")
	require.Equal(t, admin.NeedsReconciliation, holdOf(t, s, table).Status)
	printed, err = atTerminal(t, s, "y", "resolve", hold, p.Name+"=300")
	require.NoError(t, err, printed)
	requireClaim(t, p, protocol.ClaimClaimable, 300)
}

// Were its condition lost, each of these would be an escape of a sound table.
func mangledProbeEscapesNothing(t *testing.T, s *harness.Server) {
	table, _ := fundedTable(s)
	for _, query := range []string{"ifdivergent=1", "if_divergent=1", "ifDivergent", "ifDivergent=", "ifDivergent=0&ifDivergent=1"} {
		require.Equal(t, http.StatusUnprocessableEntity, post(s, "/escape/"+table+"?"+query, nil).Status, query)
	}
	require.Equal(t, http.StatusBadRequest, post(s, "/escape/"+table+"?reason=drill;ifDivergent=1", nil).Status)
	for _, body := range []string{`{"ifDivergent": true}`, "ifDivergent=1"} {
		require.Equal(t, http.StatusUnprocessableEntity, post(s, "/escape/"+table, body).Status, body)
	}
	require.Equal(t, "open", status(s, table))
}
