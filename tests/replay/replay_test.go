// Package replay_test replays the histories of real runs through today's workflows. A workflow that
// was running at an upgrade is replayed in just this way, so a file in testdata is never changed or
// removed. If one fails, put the change to its workflow behind workflow.GetVersion.
//
// `make histories` plays the scenarios, and adds the histories that are new.
package replay_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	temporalworker "go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/pitboss-poker/pitboss/tests/harness"
	"github.com/pitboss-poker/pitboss/worker"
	"github.com/pitboss-poker/pitboss/workflows"
)

func TestMain(m *testing.M) { harness.Main(m) }

var quiet = slog.New(slog.DiscardHandler)

// histories lists the files of a workflow type. Both arguments are patterns.
func histories(t *testing.T, workflowType, name string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", workflowType, name+".json"))
	require.NoError(t, err)
	return files
}

func TestHistoriesReplay(t *testing.T) {
	t.Parallel()
	files := histories(t, "*", "*")
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			replayer := newReplayer(t)
			worker.RegisterWorkflows(replayer)
			require.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(quiet, file))
		})
	}
}

func newReplayer(t *testing.T) temporalworker.WorkflowReplayer {
	t.Helper()
	// The detector would take a busy machine for a deadlock.
	replayer, err := temporalworker.NewWorkflowReplayerWithOptions(temporalworker.WorkflowReplayerOptions{DisableDeadlockDetection: true})
	require.NoError(t, err)
	return replayer
}

// typeNames is a registry that only notes the names.
type typeNames []string

func (n *typeNames) RegisterWorkflow(function any) {
	name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	*n = append(*n, name[strings.LastIndex(name, ".")+1:])
}

func TestEveryWorkflowAndScenarioHasAHistory(t *testing.T) {
	t.Parallel()
	var registered typeNames
	worker.RegisterWorkflows(&registered)
	for _, name := range registered {
		require.NotEmpty(t, histories(t, name, "*"), "%s has no history: add a scenario, and run make histories", name)
	}
	for _, s := range scenarios {
		require.NotEmpty(t, histories(t, s.workflow, s.name+".*"), "%s/%s has no history: run make histories", s.workflow, s.name)
	}
}

func TestHistoriesNameNoMachine(t *testing.T) {
	t.Parallel()
	for _, file := range histories(t, "*", "*") {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		require.Empty(t, machineTraces.FindAllString(string(content), -1), file)
	}
}

func TestChangedWorkflowIsCaught(t *testing.T) {
	t.Parallel()
	files := histories(t, "CashOut", "*")
	require.NotEmpty(t, files)
	replayer := newReplayer(t)
	replayer.RegisterWorkflowWithOptions(func(ctx workflow.Context, seat workflows.Subject) (workflows.Conclusion, error) {
		_ = workflow.Sleep(ctx, 1)
		return workflows.CashOut(ctx, seat)
	}, workflow.RegisterOptions{Name: "CashOut"})
	for _, file := range files {
		require.ErrorContains(t, replayer.ReplayWorkflowHistoryFromJSONFile(quiet, file), "TMPRL1100", "the SDK's code for nondeterminism")
	}
}
