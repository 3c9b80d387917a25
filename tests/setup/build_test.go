package setup_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestALongBuildShowsItsProgressAndItsErrors(t *testing.T) {
	build := harness.Command{Path: script(t, "build"), Args: []string{"bin", "."}, Settings: []string{"WORTH_REPORTING=3"}}
	t.Chdir(t.TempDir())
	writeProgram := func(name, body string) {
		imports := ""
		for i := range 3 {
			write(t, fmt.Sprintf("%s%d/part.go", name, i), "package part\n"+body)
			imports += fmt.Sprintf("import _ \"example/%s%d\"\n", name, i)
		}
		write(t, "main.go", "package main\n"+imports+"func main() {}\n")
	}
	write(t, "go.mod", "module example\n")

	writeProgram("sound", "")
	result := build.Run(t)
	assert.Zero(t, result.ExitCode, result.Stderr)
	assert.Regexp(t, `(?s)^Compiling 4 packages\. A first build takes about \d+ minutes.*  4 of 4 packages`, result.Stdout)
	assert.FileExists(t, "bin/example")
	assert.Equal(t, harness.Result{}, build.Run(t), "the second build is silent")

	writeProgram("broken", "var _ = missing\n")
	result = build.Run(t)
	assert.NotZero(t, result.ExitCode)
	assert.Contains(t, result.Stderr, "undefined: missing")
}

func TestTheVersionIsTheCheckouts(t *testing.T) {
	describe := harness.Command{Path: script(t, "version")}
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_COMMITTER_DATE", "2026-01-02T05:04:05+02:00")
	git := func(args ...string) string {
		args = append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)
		output, err := exec.Command("git", args...).CombinedOutput()
		require.NoError(t, err, string(output))
		return strings.TrimSpace(string(output))
	}
	git("init")
	git("commit", "--allow-empty", "--message", "first")
	commit := git("rev-parse", "HEAD")
	assert.Equal(t, "v0.0.0-20260102030405-"+commit[:12]+" "+commit+"\n", describe.Run(t).Stdout)

	git("tag", "v1.2.3")
	assert.Equal(t, "v1.2.3 "+commit+"\n", describe.Run(t).Stdout)

	write(t, filepath.Join("unpacked", "main.go"), "")
	assert.Equal(t, "v1.2.3+dirty "+commit+"\n", describe.Run(t).Stdout)

	t.Chdir("unpacked")
	assert.Equal(t, harness.Result{}, describe.Run(t), "the repository around the source is not the source's")
}
