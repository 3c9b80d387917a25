// Package crashpoint lets a test stop a process on either side of a commit or a bank call.
//
// Only a program built with the tag crashpoints calls [Enable], so in any other no point does anything.
package crashpoint

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Setting is the environment variable that gives such a program its folder.
const Setting = "PITBOSS_CRASH_POINTS"

// A point's name is one of these sides, and then the name of a query or a bank call.
const (
	Before = "before-"
	After  = "after-"
)

// PanicSuffix on the name of a file that arms a point makes the first goroutine to get there panic.
const PanicSuffix = ".panic"

// reach is nil unless crash points are enabled.
var reach func(point string)

// Enable must come before any goroutine starts. A file in the folder arms the point that it is named
// for. The first process to get there renames it to POINT@PID, and waits until it is removed.
func Enable(folder string) {
	reach = func(point string) {
		armed := filepath.Join(folder, point)
		held := fmt.Sprintf("%s@%d", armed, os.Getpid())
		if os.Remove(armed+PanicSuffix) == nil {
			panic("the crash point " + point)
		}
		for err := os.Rename(armed, held); err == nil; _, err = os.Stat(held) {
			time.Sleep(5 * time.Millisecond)
		}
	}
}

// Around passes the point before a call, and returns the function that passes the one after it.
func Around(call string) (after func()) {
	if reach == nil {
		return func() {}
	}
	reach(Before + call)
	return func() { reach(After + call) }
}
