package chaos_test

import (
	"context"
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

const (
	// jammedSlot is the hosted table that is jammed. The host removes nobody there, so it stays busy.
	jammedSlot = 1
	jamPace    = 250 * time.Millisecond
)

// jam is a kind of write that fails for ever at one table.
type jam struct{ what, relation, condition string }

var (
	jamOfHands    = jam{"storing a hand", "hands", "chaos_refuses('hands', NEW.table_id)"}
	jamOfCashOuts = jam{"paying a cash-out", "ledger_transfers", "NEW.reason = 'cash_out' AND chaos_refuses('ledger_transfers', NEW.debit_owner)"}
)

// A row switches a jam on, since a new trigger would wait for the locks of a paused process. A
// sequence notes the last jam that refused a write, since the refusal rolls everything else back.
const jamSchema = `
	CREATE TABLE chaos_jams (id bigserial, relation text, table_id uuid, UNIQUE (relation, table_id));
	CREATE SEQUENCE chaos_last_refusal MINVALUE 0;
	CREATE FUNCTION chaos_refuses(text, uuid) RETURNS boolean LANGUAGE sql AS $$
	    SELECT count(setval('chaos_last_refusal', id)) > 0 FROM chaos_jams WHERE relation = $1 AND table_id = $2
	$$`

const (
	startJam = `INSERT INTO chaos_jams (relation, table_id) VALUES ($2, $1) ON CONFLICT DO NOTHING`
	refused  = `SELECT FROM chaos_jams WHERE table_id = $1 AND id = (SELECT last_value FROM chaos_last_refusal)`
	closed   = `
		SELECT FROM tables WHERE id = $1 AND status = 'closed'
		  AND NOT EXISTS (SELECT FROM table_players WHERE table_id = $1 AND state <> 'gone')
		  AND NOT EXISTS (SELECT FROM cash_outs WHERE table_id = $1 AND status = 'open')`
)

// jammer makes one table's writes fail, and then does what an operator would: it waits for an
// alarm, and escapes the table. A jam is never lifted.
type jammer struct {
	*cluster
	books  *books
	offers chan jam
	// stage is what the jam in progress waits for, and empty if there is none.
	stage atomic.Value
}

func newJammer(t *testing.T, on *cluster, b *books) *jammer {
	_, err := b.pool.Exec(t.Context(), jamSchema)
	require.NoError(t, err)
	for _, j := range []jam{jamOfHands, jamOfCashOuts} {
		on.direct.FailWrites(j.relation, "%s", j.condition)
	}
	jammer := &jammer{cluster: on, books: b, offers: make(chan jam, 1)}
	jammer.stage.Store("")
	return jammer
}

func (j *jammer) fault(name string, kind jam) fault {
	return fault{name, []target{{"a hosted table", func(time.Duration) bool { return j.offer(kind) }}}}
}

// offer reports whether the jam will begin. There is one at a time.
func (j *jammer) offer(next jam) bool {
	if !j.stage.CompareAndSwap("", "the operator has not begun the jam") {
		return false
	}
	j.offers <- next
	return true
}

func (j *jammer) awaited() string { return j.stage.Load().(string) }

// seeThrough calls replace to send players elsewhere, once the jam has done its work.
func (j *jammer) seeThrough(ctx context.Context, kind jam, tableID string, replace func()) {
	defer j.stage.Store("")
	witness := j.books.witness
	await := func(lacking string, done func() bool) {
		j.stage.Store(kind.what + " fails for ever at table " + tableID + ", and " + lacking)
		for !done() && sleep(ctx, jamPace) {
			continue
		}
	}
	finds := func(query string) bool {
		rows, err := j.execute(ctx, query, tableID)
		return err == nil && rows > 0
	}

	await("that cannot be arranged", func() bool {
		_, err := j.execute(ctx, startJam, tableID, kind.relation)
		return err == nil
	})
	// The reaper may close a table that its players have left.
	await("nobody has tried it", func() bool { return finds(refused) || finds(closed) })
	if finds(closed) {
		replace()
		return
	}
	witness.Jammed(tableID, kind.what)
	await("no alarm says so", func() bool { return j.alarmed(tableID) })
	witness.Alarmed(tableID)

	replace()
	tries := 0
	await("the table cannot be concluded", func() bool {
		tries++
		j.askForEscape(ctx, j.gateways[tries%len(j.gateways)], tableID)
		return finds(closed)
	})
	witness.Closed(tableID)
}

// execute counts a statement's rows. It has a session of its own, since one that was opened while
// PostgreSQL was read-only stays so.
func (j *jammer) execute(ctx context.Context, statement string, args ...any) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, j.databaseURL)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	tag, err := conn.Exec(ctx, statement, args...)
	return tag.RowsAffected(), err
}

func (j *jammer) alarmed(tableID string) bool {
	for _, n := range j.nodes() {
		for line := range strings.Lines(n.Log()) {
			if strings.Contains(line, `"alarm":`) && j.books.alarmedTable(line) == tableID {
				return true
			}
		}
	}
	return false
}

// alarmedTable is the table at which a line of a log says that a write or a cash-out is stuck, or "".
func (b *books) alarmedTable(line string) string {
	var entry struct {
		Alarm      string `json:"alarm"`
		TableID    string `json:"table_id"`
		WorkflowID string `json:"workflow_id"`
	}
	_ = json.Unmarshal([]byte(line), &entry) // Any other line is no such alarm.
	switch entry.Alarm {
	case "table_stuck":
		return entry.TableID
	case "workflow_stuck":
		tables, _ := b.find("SELECT table_id::text FROM table_players WHERE 'cash-out-' || id = $1", entry.WorkflowID)
		return strings.Join(tables, "")
	default:
		return ""
	}
}
