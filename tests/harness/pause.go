package harness

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// procStat returns the state letter and the parent from a stat file in /proc.
// The state is empty if there is no such process.
func procStat(path string) (state string, parent int) {
	content, _ := os.ReadFile(path)
	afterName := string(content[strings.LastIndexByte(string(content), ')')+1:])
	_, _ = fmt.Sscan(afterName, &state, &parent)
	return state, parent
}

// awaitStopped waits for SIGSTOP to have reached every thread of a process.
// Without /proc it returns at once.
func awaitStopped(t testing.TB, pid int) {
	t.Helper()
	Eventually(t, "the process to pause", func() bool {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", pid))
		for _, thread := range threads {
			if state, _ := procStat(thread); state != "T" && state != "Z" && state != "" {
				return false
			}
		}
		return true
	})
}

// freezeFamily stops a process and its children, and returns their ids. Each
// of PostgreSQL's children is in a process group of its own, so no one signal
// reaches them all.
func freezeFamily(t testing.TB, parent int) []int {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("finding PostgreSQL's processes needs Linux")
	}
	check(t, syscall.Kill(parent, syscall.SIGSTOP))
	awaitStopped(t, parent) // from here it neither forks nor reaps
	family := []int{parent}
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, stat := range stats {
		if _, itsParent := procStat(stat); itsParent == parent {
			child, err := strconv.Atoi(filepath.Base(filepath.Dir(stat)))
			check(t, err)
			check(t, syscall.Kill(child, syscall.SIGSTOP))
			awaitStopped(t, child)
			family = append(family, child)
		}
	}
	return family
}

// signalFamily signals the children before the parent, which would reap them.
func signalFamily(family []int, signal syscall.Signal) (err error) {
	for i := len(family) - 1; i >= 0; i-- {
		err = errors.Join(err, syscall.Kill(family[i], signal))
	}
	return err
}
