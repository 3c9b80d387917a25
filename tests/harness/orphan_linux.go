package harness

import "syscall"

// dieWithParent ends the child even if the test binary panics or is killed.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
