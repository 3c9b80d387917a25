// Package safely keeps a panic in the work for one table or one request from ending the process,
// which serves all the others too.
package safely

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/pitboss-poker/pitboss/internal/telemetry"
)

// ErrPanicked is what a panic becomes.
var ErrPanicked = errors.New("a panic")

func panicked(cause any) error {
	return fmt.Errorf("%w: %v\n%s", ErrPanicked, cause, debug.Stack())
}

// Call returns do's error, or its panic as an error. It is for a caller that reports errors.
func Call(do func() error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = panicked(cause)
		}
	}()
	return do()
}

// Contain turns a panic into an alarm. Defer it in a goroutine that has nobody to report to.
func Contain(ctx context.Context, log *slog.Logger, work string) {
	cause := recover()
	if cause != nil {
		Report(ctx, log, work, panicked(cause))
	}
}

// Report raises the alarm if err is a panic.
func Report(ctx context.Context, log *slog.Logger, work string, err error) {
	if errors.Is(err, ErrPanicked) {
		telemetry.Alarm(ctx, log, "panic", "a bug stopped one piece of work", "work", work, "error", err)
	}
}
