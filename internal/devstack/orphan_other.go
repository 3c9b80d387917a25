//go:build !linux

package devstack

import (
	"fmt"
	"os"
	"syscall"
)

// stopWithParent can do nothing here, so the next start calls stopOrphan.
func stopWithParent(*syscall.SysProcAttr) {}

// stopOrphan asks the server that a killed run left behind to shut down.
func stopOrphan(pidFile string) {
	content, _ := os.ReadFile(pidFile)
	var pid int
	if _, err := fmt.Sscan(string(content), &pid); err == nil && pid > 1 {
		_ = syscall.Kill(pid, syscall.SIGINT) // fails only if it has exited
	}
}
