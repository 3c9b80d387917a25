// Package dev_test drives pitboss-dev itself: its start, its stop and its data.
package dev_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/sdk/client"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func devCommand(t *testing.T, dir string, args ...string) harness.Command {
	return harness.Command{Path: harness.Binary(t, "pitboss-dev"), Args: append([]string{"--data", dir}, args...)}
}

// awaitReady waits until the process has said for the nth time that it is
// ready, and returns its settings.
func awaitReady(p *harness.Process, dir string, nth int) map[string]string {
	p.Await("pitboss-dev to be ready", func() bool {
		// The file is written after its name is printed.
		return strings.Count(p.Log(), filepath.Join(dir, "env")) == nth && harness.ReadEnvFile(dir) != nil
	})
	return harness.ReadEnvFile(dir)
}

func execute(t *testing.T, env map[string]string, statement string) error {
	conn, err := pgx.Connect(t.Context(), env["PITBOSS_DATABASE_URL"])
	if err != nil {
		return err
	}
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), statement)
	return err
}

func temporal(t *testing.T, env map[string]string) client.Client {
	return harness.DialTemporal(t, env["PITBOSS_TEMPORAL_ADDRESS"], env["PITBOSS_TEMPORAL_NAMESPACE"])
}

// storeMarks leaves a table in PostgreSQL and a workflow in Temporal.
func storeMarks(t *testing.T, env map[string]string) {
	t.Helper()
	must(t, execute(t, env, "CREATE TABLE mark ()"))
	_, err := temporal(t, env).ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{ID: "mark", TaskQueue: "none"}, "Mark")
	must(t, err)
}

func wantMarks(t *testing.T, env map[string]string) {
	t.Helper()
	must(t, execute(t, env, "SELECT FROM mark"))
	must(t, temporal(t, env).SignalWorkflow(t.Context(), "mark", "", "still-there", nil))
}

// wantUI checks the printed URL for the page, and for the marked workflow.
func wantUI(t *testing.T, log string) {
	t.Helper()
	const label = "Temporal UI"
	url := strings.Fields(log[strings.LastIndex(log, label)+len(label):])[0]
	for _, path := range []string{"/", "/api/v1/namespaces/default/workflows/mark"} {
		response, err := http.Get(url + path)
		must(t, err)
		response.Body.Close()
		if response.StatusCode != http.StatusOK {
			t.Errorf("GET %s%s: %s", url, path, response.Status)
		}
	}
}

func wantMode(t *testing.T, path string, want os.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if got := info.Mode().Perm(); got != want {
		t.Errorf("%s has mode %v, want %v", path, got, want)
	}
}

func wantRefusal(t *testing.T, result harness.Result, mentions ...string) {
	t.Helper()
	for _, mention := range mentions {
		if result.ExitCode != 1 || !strings.Contains(result.Stderr, mention) {
			t.Errorf("got %+v; want exit code 1 and a mention of %q", result, mention)
		}
	}
}
