package setup_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestABareDebianGetsEverythingOnce(t *testing.T) {
	const needs = "postgresql psql node chromium haproxy faketime"
	m := newDebian(t)
	result := m.provide(needs)
	assert.Zero(t, result.ExitCode, result.Stderr)
	assert.Contains(t, result.Stdout,
		"lacks: PostgreSQL 15 or later; psql and pg_restore; Node.js 18 or later with npm; Chromium; HAProxy; libfaketime.")
	assert.Equal(t, 1, strings.Count(m.calls(), " install "))

	calls := m.calls()
	assert.Equal(t, harness.Result{}, m.provide(needs), "the second time is silent")
	assert.Equal(t, calls, m.calls())
}

func TestWhatTheMachineHasIsLeftAlone(t *testing.T) {
	m := newDebian(t)
	m.program("usr/pgsql-17/bin/postgres", "echo 'postgres (PostgreSQL) 17.2'")
	m.program("usr/local/bin/google-chrome", "")
	m.program("usr/local/bin/micromamba", "")
	assert.Zero(t, m.provide("postgresql chromium python haproxy").ExitCode)
	assert.Contains(t, m.calls(), "--no-install-recommends haproxy\n")
}

func TestAnOldPostgreSQLDoesNotCount(t *testing.T) {
	m := newDebian(t)
	m.program("usr/lib/postgresql/13/bin/postgres", "echo 'postgres (PostgreSQL) 13.9'")
	assert.Zero(t, m.provide("postgresql").ExitCode)
	assert.Contains(t, m.calls(), "--no-install-recommends postgresql\n")
}

func TestAUserInstallsThroughSudo(t *testing.T) {
	m := newDebian(t)
	m.program("usr/bin/sudo", `USER_ID=0 "$@"`)
	result := m.provide("postgresql", "USER_ID=1000")
	assert.Zero(t, result.ExitCode, result.Stderr)
	assert.Contains(t, m.calls(), "--no-install-recommends postgresql\n")
}

func TestABrokenSourceDoesNotStopTheInstallation(t *testing.T) {
	result := newDebian(t).provide("postgresql", "UPDATE_STATUS=100")
	assert.Zero(t, result.ExitCode, result.Stderr)
}

func TestWhatCannotBeInstalledIsNamed(t *testing.T) {
	const byHand = "as root, and try again: apt-get update && apt-get install --no-install-recommends postgresql nodejs npm"
	for name, c := range map[string]struct {
		user    string
		prepare func(machine)
		want    string
		runsApt bool
	}{
		"no sudo":         {"1000", func(machine) {}, byHand, false},
		"sudo refuses":    {"1000", func(m machine) { m.program("usr/bin/sudo", "exit 1") }, byHand, false},
		"no such package": {"0", func(m machine) { m.remove("packages/npm") }, byHand, true},
		"another system":  {"0", func(m machine) { m.remove("etc/debian_version") }, "your system's package manager", false},
		"an old Node.js comes first": {
			"0", func(m machine) { m.program("usr/local/bin/node", "echo v16.3.0") }, "Still lacking: Node.js 18 or later with npm.", true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newDebian(t)
			c.prepare(m)
			result := m.provide("postgresql node", "USER_ID="+c.user)
			assert.Equal(t, 1, result.ExitCode)
			assert.Contains(t, result.Stdout, "lacks: PostgreSQL 15 or later; Node.js 18 or later with npm.")
			assert.Contains(t, result.Stderr, c.want)
			assert.Equal(t, c.runsApt, m.calls() != "")
		})
	}
}
