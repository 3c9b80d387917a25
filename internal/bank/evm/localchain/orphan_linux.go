package localchain

import "syscall"

// stopWithParent has the kernel stop anvil if this process is killed. It saves its state first.
func stopWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGINT }
