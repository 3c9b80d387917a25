// Package setup_test runs the scripts behind make run and make test.
package setup_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

// machine is a folder that stands for a computer's files. Its apt-get copies files from a folder
// for each package, so the tests install nothing on the real one.
type machine struct {
	t    *testing.T
	root string
}

// debian12 holds each package's files, and what each prints for --version.
var debian12 = map[string]map[string]string{
	"postgresql":        {"usr/lib/postgresql/15/bin/postgres": "postgres (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)"},
	"postgresql-client": {"usr/bin/psql": "", "usr/bin/pg_restore": ""},
	"nodejs":            {"usr/bin/node": "v18.20.4"},
	"npm":               {"usr/bin/npm": "9.2.0"},
	"chromium":          {"usr/bin/chromium": ""},
	"haproxy":           {"usr/sbin/haproxy": ""},
	"libfaketime":       {"usr/lib/x86_64-linux-gnu/faketime/libfaketime.so.1": ""},
}

const aptGet = `echo "apt-get $*" >>"$PROVIDE_ROOT/calls"
[[ $(id -u) == 0 ]] || exit 100
[[ $* == *update ]] && exit "${UPDATE_STATUS:-0}"
words="$*"
for package in ${words##*--no-install-recommends}; do
	cp -R "$PROVIDE_ROOT/packages/$package/." "$PROVIDE_ROOT" || exit 100
done`

// newDebian makes a bare Debian 12, on which the user is root.
func newDebian(t *testing.T) machine {
	m := machine{t, t.TempDir()}
	m.program("etc/debian_version", "")
	m.program("usr/bin/apt-get", aptGet)
	m.program("usr/bin/id", `echo "${USER_ID:-0}"`)
	for _, name := range []string{"bash", "env", "cp"} {
		path, err := exec.LookPath(name)
		require.NoError(t, err)
		require.NoError(t, os.Symlink(path, filepath.Join(m.root, "usr/bin", name)))
	}
	for name, files := range debian12 {
		for path, version := range files {
			m.program(filepath.Join("packages", name, path), "echo '"+version+"'")
		}
	}
	return m
}

func (m machine) program(path, script string) {
	write(m.t, filepath.Join(m.root, path), "#!/usr/bin/env bash\n"+script+"\n")
}

func (m machine) remove(path string) {
	require.NoError(m.t, os.RemoveAll(filepath.Join(m.root, path)))
}

func (m machine) provide(needs string, settings ...string) harness.Result {
	path := "PATH=" + m.root + "/usr/local/bin:" + m.root + "/usr/bin"
	return harness.Command{
		Path: script(m.t, "provide"), Args: strings.Fields(needs),
		Settings: append(settings, path, "PROVIDE_ROOT="+m.root),
	}.Run(m.t)
}

// calls lists the runs of apt-get and sudo.
func (m machine) calls() string {
	calls, _ := os.ReadFile(filepath.Join(m.root, "calls")) // absent if there were none
	return string(calls)
}

func script(t *testing.T, name string) string {
	path, err := filepath.Abs("../../scripts/" + name)
	require.NoError(t, err)
	// Looking at it tells Go's test cache that the result depends on it.
	require.FileExists(t, path)
	return path
}

func write(t *testing.T, path, content string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o755))
}
