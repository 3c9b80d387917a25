package harness_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/sdk/client"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func shell(script string, settings ...string) harness.Command {
	return harness.Command{Path: "sh", Args: []string{"-c", script}, Settings: settings}
}

func execute(t *testing.T, databaseURL, statement string, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	conn, err := pgx.Connect(ctx, databaseURL)
	if err == nil {
		defer conn.Close(ctx)
		_, err = conn.Exec(ctx, statement)
	}
	return err
}

func TestEnvsShareNothing(t *testing.T) {
	t.Parallel()
	for _, env := range []*harness.Env{harness.NewEnv(t), harness.NewEnv(t)} {
		env.ProxyPostgres()
		env.ProxyTemporal()
		if err := execute(t, env.DatabaseURL, "CREATE TABLE only_one ()", harness.Patience); err != nil {
			t.Fatal(err)
		}
		options := client.StartWorkflowOptions{ID: "only-one", TaskQueue: "none", WorkflowExecutionErrorWhenAlreadyStarted: true}
		if _, err := env.Temporal().ExecuteWorkflow(t.Context(), options, "Idle"); err != nil {
			t.Fatal(err)
		}
		if help := env.Run("--help"); help.ExitCode != 0 || !strings.Contains(help.Stdout, "Usage: pitboss") {
			t.Errorf("pitboss --help gave %+v", help)
		}
	}
}

func TestPausedPostgresAnswersOnlyAfterResume(t *testing.T) {
	t.Parallel()
	infra := harness.NewInfra(t)
	env := harness.NewEnv(t, harness.PostgresOn(infra), harness.TemporalOn(infra))
	conn, err := pgx.Connect(t.Context(), env.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())

	infra.PausePostgres()
	brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := conn.Ping(brief); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("a paused PostgreSQL answered an open connection with %v", err)
	}
	infra.ResumePostgres()
	if err := execute(t, env.DatabaseURL, "SELECT 1", harness.Patience); err != nil {
		t.Fatal(err)
	}
}

func TestRunKeepsOutTheCallersSettings(t *testing.T) {
	t.Setenv("PITBOSS_LISTEN", "inherited")
	got := shell(`echo "$PITBOSS_LISTEN/$A"; echo bad >&2; exit 3`, "A=first", "A=last").Run(t)
	if want := (harness.Result{Stdout: "/last\n", Stderr: "bad\n", ExitCode: 3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRestartKeepsTheLog(t *testing.T) {
	t.Parallel()
	p := shell(`echo "run $N"; exec sleep 600`, "N=1").Start(t)
	p.Await("the first run", func() bool { return p.Log() == "run 1\n" })
	p.Pause()
	p.Restart("N=2")
	p.Await("the second run", func() bool { return p.Log() == "run 1\nrun 2\n" })
}

// recorder is a test whose failures are noted and go no further.
type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

func TestRaceReportFailsTheTest(t *testing.T) {
	t.Parallel()
	var inner recorder
	t.Run("racy", func(t *testing.T) {
		inner.TB = t
		shell(`echo "WARNING: DATA RACE" >&2`).Start(&inner).Wait()
	})
	if !strings.Contains(inner.failures, "DATA RACE") {
		t.Errorf("the test's failures were %q", inner.failures)
	}
}
