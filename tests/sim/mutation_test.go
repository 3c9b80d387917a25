package sim

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/checks"
)

var mutate = flag.Bool("mutate", false, "build the simulator on each mutation of internal/table, and require that it fails")

// A mutation is a bug in one file of internal/table. edits has pairs of old and new text.
var mutations = []struct {
	name, file string
	edits      []string
	caughtBy   checks.Property
}{
	{"a retry is played again", "turn.go", []string{
		"!t.answerRetry(s, a) && ", "(t.isActor(s) && t.hand.id == string(a.HandID) || !t.answerRetry(s, a)) && ",
		"case a.TurnToken != t.hand.turn.token:", "case false:",
	}, checks.ActionOnce},
	{"a rebuilt table forgets its acks", "presence.go", []string{
		"{ t.seats[stored.Index] = ", "{ stored.Acks = nil; t.seats[stored.Index] = ",
	}, checks.ActionOnce},
	{"a snapshot has the actor's cards", "snapshot.go", []string{
		"state.Hero.HoleCards = t.hand.shown.holeCards(s.Index)",
		"state.Hero.HoleCards = t.hand.shown.holeCards(max(0, t.hand.engine.Actor()))",
	}, checks.Secrecy},
	{"a result shows every hand", "report.go", []string{"if o.Shown {", "if h.Record.Showdown {"}, checks.Secrecy},
	{"a result is told before its commit", "settle.go", []string{
		"\tt.write(slices.Concat(changes", "\tt.announce(commit.Hand.Result())\n\tt.write(slices.Concat(changes",
	}, checks.ExactlyOnce},
	{"held frames come after newer ones", "presence.go", []string{
		"\tt.releaseHeld(s)\n", "\theld := s.held\n\ts.held, s.holdUntil = nil, time.Time{}\n\tdefer func() { s.held = held; t.releaseHeld(s) }()\n",
	}, checks.Order},
	{"a deposit is credited when it is seen", "deposits.go", []string{
		"if c.Status == IntentLanded && t.mayCredit(s)", "if c.Status != IntentFailed && t.mayCredit(s)",
	}, checks.Conservation},
	{"a window expires early", "windows.go", []string{"!running || t.now.Before(w.Deadline)", "!running"}, checks.Conclusion},
	{"a timed-out seat gets no window", "windows.go", []string{"s.SitOut == Chosen &&", "s.SitOut != \"\" &&"}, checks.Conclusion},
	{"a blind request has no timer", "table.go", []string{"\t\tconsider(s.BlindDeadline)\n", ""}, checks.Progress},
}

// Without -mutate this only checks that each mutation still fits the source.
func TestMutations(t *testing.T) {
	t.Parallel()
	for _, m := range mutations {
		t.Run(m.name, func(t *testing.T) {
			path, err := filepath.Abs(filepath.Join("..", "..", "internal", "table", m.file))
			require.NoError(t, err)
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			for i := 0; i < len(m.edits); i += 2 {
				require.Equal(t, 1, strings.Count(string(source), m.edits[i]), "%s has changed: fit %q to it", m.file, m.edits[i])
			}
			if !*mutate {
				return
			}
			output := simulateWith(t, path, strings.NewReplacer(m.edits...).Replace(string(source)))
			caught := regexp.MustCompile(`broken: ` + regexp.QuoteMeta(string(m.caughtBy)) + `: .{0,160}`).FindString(output)
			require.NotEmpty(t, caught, "%q held:\n%s", m.caughtBy, output)
			require.Contains(t, output, "-replay -seed")
			t.Log(caught)
		})
	}
}

// simulateWith runs the simulator with other source for one file, which stays as it is on disk.
func simulateWith(t *testing.T, path, source string) string {
	dir := t.TempDir()
	mutant, overlay := filepath.Join(dir, "mutant.go"), filepath.Join(dir, "overlay.json")
	replacements, err := json.Marshal(map[string]any{"Replace": map[string]string{path: mutant}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(mutant, []byte(source), 0o600))
	require.NoError(t, os.WriteFile(overlay, replacements, 0o600))
	output, err := exec.CommandContext(t.Context(), "go", "test", "-overlay", overlay, "-vet=off", "-count=1", ".", "-run", "TestSimulation", "-hands", "10000").CombinedOutput()
	require.Error(t, err, "the simulator passed")
	return string(output)
}
