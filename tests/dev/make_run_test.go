package dev_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

// builtCheckout is a folder with the Makefile, in which both programs need no more building.
func builtCheckout(t *testing.T) string {
	dir := t.TempDir()
	source, err := filepath.Abs("../..")
	must(t, err)
	nothing, err := exec.LookPath("true")
	must(t, err)
	for link, target := range map[string]string{
		"Makefile":        filepath.Join(source, "Makefile"),
		"scripts/provide": filepath.Join(source, "scripts/provide"),
		"scripts/version": filepath.Join(source, "scripts/version"),
		"scripts/build":   nothing,
		"bin/pitboss-dev": harness.Binary(t, "pitboss-dev"),
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, link)), 0o755))
		must(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	return dir
}

func TestMakeRunPassesItsFlagsAndStopsAtCtrlC(t *testing.T) {
	t.Parallel()
	checkout := builtCheckout(t)
	run := harness.Command{
		Path: "make", Args: []string{"-C", checkout, "run", "ARGS=--infra-only --data 'my data'"},
		Settings: []string{"MAKEFLAGS="},
	}.Start(t)
	data := filepath.Join(checkout, "my data")
	awaitReady(run, data, 1)

	// A terminal signals make and its children together.
	must(t, syscall.Kill(-run.PID(), syscall.SIGINT))
	run.Wait()
	assert.Contains(t, run.Log(), "Stopped\n")
	assert.NotContains(t, run.Log(), "***", "make reports no failure")
	assert.False(t, harness.PostgresRunning(data))
}

func TestBothProgramsGiveTheirVersion(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"pitboss", "pitboss-dev"} {
		result := harness.Command{Path: harness.Binary(t, name), Args: []string{"--version"}}.Run(t)
		assert.Zero(t, result.ExitCode, result.Stderr)
		assert.Regexp(t, `^`+name+` \S+ \(commit \w+\)\n$`, result.Stdout)
	}
}
