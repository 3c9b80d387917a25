package release_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/pitboss-poker/pitboss/internal/bank/solana/solanatest"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

var (
	record = flag.String("record", "", "a folder with a release's pitboss and pitboss-dev, to record a fixture with")
	format = flag.Int("format", 0, "the number of the fixture to record")
)

// soon is the length of every recorded window, level and wait for a start. They are all over when
// the fixture is opened, so it behaves the same on any date.
const soon = time.Minute

var (
	playerRoutes   = []string{"/api/me", "/api/season/me", "/api/me/hand-history", "/api/me/claims", "/api/me/wallets"}
	operatorRoutes = []string{"/admin/holds", "/admin/escapes", "/admin/actions", "/admin/settings"}

	// inFlight is how many workflows of each type the story leaves running, at least.
	inFlight = map[string]int{
		"DisconnectWindow": 1, "BustRebuyWindow": 1, "SeatReservation": 1, "Tournament": 3,
		"Deposit": 3, "CashOut": 3, "Claim": 3, "Escape": 3, "ResolveHold": 2,
	}
)

// TestRecord plays a story on a release's programs, kills them in the middle of it, and keeps what
// they stored:
//
//	go test ./tests/release -run TestRecord -record FOLDER -format 2
func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("only -record makes a fixture")
	}
	require.Positive(t, *format, "give the fixture's number with -format")
	target := filepath.Join("testdata", fmt.Sprint("format-", *format))
	require.NoDirExists(t, target, "a release is recorded once")
	t.Setenv("TEST_BINARIES", *record)

	dir := harness.DataFolder(t)
	r := &recorder{t: t}
	r.Events = map[string]string{}
	r.Rake = map[string]int64{}
	r.DevKey = letHouseBotsPlay(t, dir)

	infra := startDev(t, dir, "--infra-only", "--chain", "evm")
	r.start(dir)
	r.tellStory()
	r.awaitWorkflows()
	r.worker.Kill()
	r.mendHouseBank()
	r.noteAnswers()
	r.server.Gateway.Kill()
	r.Workflows = r.runningWorkflows()
	require.Empty(t, lacking(r.Workflows), "these ended before the kill")

	// Temporal runs inside pitboss-dev, so this keeps its two databases at one instant.
	infra.Pause()
	draft := fixture(t.TempDir())
	for _, name := range databases {
		dump := run(t, "pg_dump", "--format=custom", "--compress=0", sibling(t, r.server.DatabaseURL, name))
		draft.write(t, name+".dump", []byte(dump))
	}
	infra.Resume()
	infra.Stop()
	for _, name := range []string{secretsFile, anvilFile} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		draft.write(t, name, content)
	}
	draft.writeJSON(t, solanaFile, r.chains.solana.Save(t))
	draft.writeJSON(t, recordingFile, r.recording)
	require.NoError(t, os.CopyFS(target, os.DirFS(string(draft))))
}

// letHouseBotsPlay leaves a data folder as its user would, and returns the key that they were given.
func letHouseBotsPlay(t *testing.T, dir string) string {
	d := startDev(t, dir, "--bots", "2", "--action-pause", "0s", "--hand-pause", "200ms")
	databaseURL := harness.ReadEnvFile(dir)["PITBOSS_DATABASE_URL"]
	require.Less(t, count(t, databaseURL, "SELECT current_setting('server_version_num')::int"), 160000,
		"record on the oldest PostgreSQL that Pitboss supports, since a dump loads only into the same or a later one")
	d.Await("some hands", func() bool { return count(t, databaseURL, "SELECT count(*) FROM hands") >= 5 })
	d.Stop()
	return d.printed("API key")
}

type recorder struct {
	recording
	t      *testing.T
	server *harness.Server
	worker *harness.Process
	chains chains
}

func (r *recorder) start(dir string) {
	solana := solanatest.Start(r.t)
	token := solana.NewToken(r.t)
	r.Solana = solanaSettings{OperatorKey: solana.NewWallet().Key, Mint: token.Mint, House: solana.NewWallet().Address}
	r.chains = chains{r.t, attachEVM(r.t, dir), solana, token, r.Solana}
	r.server = harness.Serve(r.t, harness.EnvOf(r.t, dir), devGateway,
		"PITBOSS_DISCONNECT_WINDOW="+soon.String(),
		"PITBOSS_BUST_REBUY_WINDOW="+soon.String(),
		"PITBOSS_RESERVATION_TTL="+soon.String(),
	)
	r.worker = r.server.StartWorker(r.chains.settings()...)
	harness.Eventually(r.t, "both chains to be offered", func() bool {
		return count(r.t, r.server.DatabaseURL, "SELECT count(*) FROM offered_banks WHERE name IN ('evm', 'solana')") == 2
	})
}

// awaitWorkflows waits until each has a history that the next release's worker must replay, and
// until both chains' payments are signed.
func (r *recorder) awaitWorkflows() {
	var running []workflowRun
	defer func() { r.t.Log("lacking:", lacking(running)) }()
	harness.Eventually(r.t, "the workflows to be in flight", func() bool {
		running = r.runningWorkflows()
		return len(lacking(running)) == 0
	})
	for _, w := range running {
		r.server.AwaitEvent(w.ID, enums.EVENT_TYPE_WORKFLOW_TASK_COMPLETED)
	}
	harness.Eventually(r.t, "the payments to be signed", func() bool {
		return count(r.t, r.server.DatabaseURL, `SELECT count(*) FROM (
			SELECT 'evm', kind FROM evm_operations WHERE outcome IS NULL AND nonce IS NOT NULL
			UNION SELECT 'solana', kind FROM solana_operations WHERE state = 'pending' AND signed IS NOT NULL) signed
			WHERE kind IN ('cash_out', 'escape', 'pay_claim')`) == 6
	})
	harness.Eventually(r.t, "the payers to be seen", func() bool {
		return count(r.t, r.server.DatabaseURL, "SELECT count(*) FROM deposit_intents WHERE status = 'seen'") == 2
	})
}

func (r *recorder) runningWorkflows() (running []workflowRun) {
	temporal := r.server.Temporal()
	list, err := temporal.ListWorkflow(r.t.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: "ExecutionStatus='Running'"})
	require.NoError(r.t, err)
	for _, listed := range list.GetExecutions() {
		w := workflowRun{listed.GetType().GetName(), listed.GetExecution().GetWorkflowId(), listed.GetExecution().GetRunId()}
		// The list lags behind.
		if w.status(r.t, temporal) == enums.WORKFLOW_EXECUTION_STATUS_RUNNING {
			running = append(running, w)
		}
	}
	return running
}

// lacking names the types of which too few are running.
func lacking(running []workflowRun) (types []string) {
	found := map[string]int{}
	for _, w := range running {
		found[w.Type]++
	}
	for name, wanted := range inFlight {
		if found[name] < wanted {
			types = append(types, name)
		}
	}
	slices.Sort(types)
	return types
}

func (r *recorder) noteAnswers() {
	for _, p := range r.People {
		p.Answers = map[string]json.RawMessage{}
		for _, path := range playerRoutes {
			p.Answers[path] = harness.Decode[json.RawMessage](r.t, r.server.Call(http.MethodGet, path, p.Key, nil), http.StatusOK)
		}
	}
	r.Answers = map[string]json.RawMessage{}
	for _, path := range operatorRoutes {
		r.Answers[path] = harness.Decode[json.RawMessage](r.t, askAsOperator(r.server, path), http.StatusOK)
	}
}

func askAsOperator(server *harness.Server, path string) harness.Response {
	return server.CallInternal(http.MethodGet, path, http.Header{"X-Admin-Key": {server.AdminKey}}, nil)
}
