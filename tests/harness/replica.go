package harness

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// Replica is a copy of a database that has fallen behind, as an asynchronous replica or a backup does.
type Replica struct {
	t testing.TB
	// server is the URL of another database on the same server.
	server        string
	primary, copy string
}

// Replicate copies a database as it is now. Its sessions are ended for that.
func Replicate(t testing.TB, databaseURL string) Replica {
	t.Helper()
	address, err := url.Parse(databaseURL)
	check(t, err)
	r := Replica{t: t, primary: strings.TrimPrefix(address.Path, "/"), copy: uniqueName()}
	address.Path = "postgres"
	r.server = address.String()

	r.shutPrimary()
	r.run("CREATE DATABASE %s TEMPLATE %s", r.copy, r.primary)
	t.Cleanup(func() { r.run("DROP DATABASE IF EXISTS %s", r.copy) })
	r.run("ALTER DATABASE %s ALLOW_CONNECTIONS true", r.primary)
	return r
}

// Promote puts the copy in the database's place, under whatever is connected to it. Every commit
// since the copy was made is lost.
func (r Replica) Promote() {
	r.t.Helper()
	r.shutPrimary()
	r.run("DROP DATABASE %s WITH (FORCE)", r.primary)
	r.run("ALTER DATABASE %s RENAME TO %s", r.copy, r.primary)
}

func (r Replica) shutPrimary() {
	r.t.Helper()
	r.run("ALTER DATABASE %s ALLOW_CONNECTIONS false", r.primary)
	// A session that was starting meanwhile can outlive one round.
	Eventually(r.t, "the database's sessions to end", func() bool {
		return execute(r.server, fmt.Sprintf(`DO $$ BEGIN
			PERFORM pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '%s';
			IF FOUND THEN RAISE 'sessions remain'; END IF;
		END $$`, r.primary)) == nil
	})
}

func (r Replica) run(statement string, names ...any) {
	r.t.Helper()
	check(r.t, execute(r.server, fmt.Sprintf(statement, names...)))
}
