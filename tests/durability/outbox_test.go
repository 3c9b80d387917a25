package durability_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestRowsThatOneRelayIsWorkingThroughDoNotComeDueForAnother(t *testing.T) {
	t.Parallel()
	env := harness.NewEnv(t)
	temporal := env.ProxyTemporal()
	server := harness.Serve(t, env)
	temporal.Stall()
	// Each call waits out its time limit, so these keep the relay busy for minutes.
	change(t, server, `INSERT INTO outbox (action, kind, subject_id, workflow_id, deadline, due_at)
		SELECT 'wake', 'disconnect', gen_random_uuid(), 'ended-' || n, now(), now() FROM generate_series(1, 400) n`)

	// The first claim alone would have run out by then.
	awaitRow[bool](t, server, "SELECT true FROM outbox HAVING min(scheduled_at) > min(first_due_at) + interval '2 seconds' AND min(due_at) > now()")
	require.Equal(t, 1, one[int](t, server, "SELECT max(attempts) FROM outbox"))
	temporal.Resume()
	awaitRow[bool](t, server, "SELECT true WHERE (SELECT count(*) FROM outbox) < 400")
}

func TestAJobThatCannotBeStartedEndsNoRoundOfTheRecoveryLoop(t *testing.T) {
	t.Parallel()
	server := harness.NewServer(t)
	server.SitDown(buyIn)
	// Temporal refuses an id of that length.
	change(t, server, `INSERT INTO windows (id, kind, table_id, seat_id, deadline, workflow_id)
		SELECT gen_random_uuid(), 'reservation', table_id, id, now() + interval '1 hour', repeat('a', 2000) FROM table_players`)
	change(t, server, `INSERT INTO windows (id, kind, table_id, seat_id, deadline, workflow_id)
		SELECT gen_random_uuid(), 'bust_rebuy', table_id, id, now() + interval '1 hour', 'next' FROM table_players`)
	change(t, server, `INSERT INTO windows (id, kind, table_id, seat_id, deadline, workflow_id, outcome, closed_at)
		SELECT id, 'disconnect', table_id, id, now(), 'ended', 'reconnected', now() - interval '1 day' FROM table_players`)

	server.StartWorker().AwaitLog("the recovery loop is failing")

	awaitRunning(t, server, window{WorkflowID: "next"})
	require.Empty(t, harness.Query[int](server, "SELECT 1 FROM windows WHERE closed_at IS NOT NULL"), "the round went on to its last steps")
}
