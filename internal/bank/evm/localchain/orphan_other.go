//go:build !linux

package localchain

import "syscall"

// stopWithParent can do nothing here.
func stopWithParent(*syscall.SysProcAttr) {}
