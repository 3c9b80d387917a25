package devstack

import "syscall"

// stopWithParent has the kernel stop the child if this process is killed.
func stopWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGINT }

// stopOrphan has nothing to do: the kernel has already told the server.
func stopOrphan(string) {}
