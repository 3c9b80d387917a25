package release_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

// reader follows the released manual against a pitboss-dev. The files in testdata/manual are
// its code blocks as they were released, so they are never edited.
type reader struct {
	t      *testing.T
	server *harness.Server
	// key is the one that pitboss-dev printed.
	key string
	// home is the working folder. It has .pitboss, and bin with pitboss and python.
	home string
}

func newReader(t *testing.T) reader {
	dir := harness.DataFolder(t)
	// No clock runs out on a busy machine. The one house bot waits for a guest.
	d := startDev(t, dir, "--fast", "--bots", "1", "--turn-timeout", "1h")
	env := harness.EnvOf(t, dir)
	env.Listen = strings.TrimPrefix(d.printed("Play"), "http://")
	env.InternalListen = strings.TrimPrefix(d.printed("Internal"), "http://")
	r := reader{t: t, server: harness.Reach(t, env, d.Process), key: d.printed("API key"), home: t.TempDir()}

	python, err := filepath.Abs("../../.tools/python/bin")
	require.NoError(t, err)
	require.FileExists(t, filepath.Join(python, "python"), "make test installs it, with websockets")
	require.NoError(t, os.Symlink(python, filepath.Join(r.home, "python")))
	require.NoError(t, os.Symlink(filepath.Dir(harness.Binary(t, "pitboss")), filepath.Join(r.home, "bin")))
	require.NoError(t, os.Symlink(dir, filepath.Join(r.home, ".pitboss")))
	return r
}

func (r reader) in(t *testing.T) reader {
	r.t = t
	r.server = r.server.For(t)
	return r
}

// text is a block of the manual, with the server's addresses and with its blanks filled in. Those
// come in pairs of what the manual says and what the reader types.
func (r reader) text(name string, blanks ...string) string {
	r.t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "manual", name))
	require.NoError(r.t, err)
	return strings.NewReplacer(slices.Concat(blanks, []string{
		"127.0.0.1:8080", r.server.Listen,
		"127.0.0.1:8081", r.server.InternalListen,
		"go run ./cmd/pitboss ", "pitboss ",
	})...).Replace(string(content))
}

// save puts text into the working folder, and returns its path.
func (r reader) save(name, text string) string {
	r.t.Helper()
	path := filepath.Join(r.home, name)
	require.NoError(r.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// shell is a terminal in which the settings are loaded as the runbook says. Variables are KEY=value.
func (r reader) shell(script string, variables ...string) harness.Command {
	const prelude = `cd "$HOME"; PATH="$HOME/bin:$HOME/python:$PATH"; set -a; . .pitboss/env; set +a` + "\n"
	return harness.Command{
		Path:     "bash",
		Args:     []string{"-ec", prelude + script},
		Settings: append(variables, "HOME="+r.home, "PYTHONUNBUFFERED=1", "no_proxy=127.0.0.1"),
	}
}

// enter returns the output of commands that must succeed.
func (r reader) enter(script string, variables ...string) string {
	r.t.Helper()
	return succeeded(r.t, r.shell(script, variables...).Run(r.t))
}

// start runs one command that does not end by itself.
func (r reader) start(command string) *harness.Process {
	r.t.Helper()
	return r.shell("exec " + command).Start(r.t)
}

// build compiles a Go program against today's client, and returns its path.
func (r reader) build(name string, blanks ...string) string {
	r.t.Helper()
	source := r.save(name, r.text(name, blanks...))
	program := strings.TrimSuffix(source, ".go")
	output, err := exec.CommandContext(r.t.Context(), "go", "build", "-o", program, source).CombinedOutput()
	require.NoError(r.t, err, "%s", output)
	return program
}

// answer reads what curl has printed.
func answer[T any](t *testing.T, output string) T {
	t.Helper()
	return harness.Decode[T](t, harness.Response{Status: http.StatusOK, Body: []byte(output)}, http.StatusOK)
}
