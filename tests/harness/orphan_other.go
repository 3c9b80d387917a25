//go:build !linux

package harness

import "syscall"

// dieWithParent needs Linux; elsewhere only a test's cleanup ends its children.
func dieWithParent(*syscall.SysProcAttr) {}
