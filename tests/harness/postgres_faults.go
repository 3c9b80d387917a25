package harness

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/stretchr/testify/require"
)

// A Fault lasts until it is mended. Mending it twice does no harm.
type Fault struct{ Mend func() }

// FailWrites makes PostgreSQL raise data_corrupted for each row of a relation that a statement would
// insert or update and that meets the condition, as in FailWrites("hands", "NEW.table_id = '%s'", id).
func (s *Server) FailWrites(relation, condition string, args ...any) Fault {
	s.tb.Helper()
	return s.onWrites(relation, fmt.Sprintf(condition, args...), "RAISE data_corrupted USING MESSAGE = 'a planted fault'")
}

// HangWrites is [Server.FailWrites] for a write that gets no answer until the fault is mended.
func (s *Server) HangWrites(relation, condition string, args ...any) Fault {
	s.tb.Helper()
	return s.onWrites(relation, fmt.Sprintf(condition, args...), "PERFORM pg_sleep(0.05)")
}

// onWrites repeats a statement in a trigger for as long as a switch exists. Dropping the switch needs
// no lock on the relation, which a hanging write would hold.
func (s *Server) onWrites(relation, condition, statement string) Fault {
	s.tb.Helper()
	name := uniqueName()
	require.NoError(s.tb, execute(s.DatabaseURL, fmt.Sprintf(`
		CREATE TABLE %[1]s ();
		CREATE FUNCTION %[1]s() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN
			WHILE EXISTS (SELECT FROM pg_class WHERE relname = '%[1]s') LOOP %[4]s; END LOOP;
			RETURN NEW;
		END $$;
		CREATE TRIGGER %[1]s BEFORE INSERT OR UPDATE ON %[2]s FOR EACH ROW WHEN (%[3]s) EXECUTE FUNCTION %[1]s()`,
		name, relation, condition, statement)))
	return Fault{Mend: func() {
		s.tb.Helper()
		require.NoError(s.tb, execute(s.DatabaseURL, "DROP TABLE IF EXISTS "+name))
	}}
}

// MakeReadOnly does to the server's database what a failover does: it ends every session, and new
// ones are read-only until the fault is mended. Those that were opened meanwhile stay read-only.
func (s *Server) MakeReadOnly() Fault {
	s.tb.Helper()
	address, err := url.Parse(s.DatabaseURL)
	require.NoError(s.tb, err)
	database := strings.TrimPrefix(address.Path, "/")
	address.Path = "postgres"
	run := func(statement string) {
		s.tb.Helper()
		require.NoError(s.tb, execute(address.String(), fmt.Sprintf(statement, database)))
	}
	run("ALTER DATABASE %s SET default_transaction_read_only = on")
	run("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '%s'")
	return Fault{Mend: func() { run("ALTER DATABASE %s RESET default_transaction_read_only") }}
}
