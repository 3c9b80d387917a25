package workflows

import (
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

const (
	// SweepPageSize is how many tables one activity of a sweep lists, and one acts on.
	SweepPageSize = 250
	// pagesPerRun keeps a run's history to about a megabyte. A longer sweep continues as new.
	pagesPerRun = 16
	// pagesAtOnce lets the next page start while one waits for a stuck table.
	pagesAtOnce = 2
)

// Sweep is how far a sweep has come. A schedule starts one from the zero value.
type Sweep struct {
	// After is the id of the last table looked at.
	After string `json:"after,omitempty"`
	// Tally counts the tables by what became of them.
	Tally Tally `json:"tally,omitempty"`
}

// Tally counts tables by outcome.
type Tally map[string]int

// sweepPage lists the tables after an id and starts acting on them, if any needs it. It returns
// the id from which to go on, or "" at the end.
type sweepPage func(ctx workflow.Context, after string) (acting workflow.Future, next string, err error)

// once gives each of a sweep's activities one long try.
func once(ctx workflow.Context) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 2 * time.Minute, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1},
	})
}

// sweep walks the tables once. It never retries a table: the next sweep does.
func sweep(ctx workflow.Context, progress Sweep, page sweepPage) (Tally, error) {
	ctx = once(ctx)
	if progress.Tally == nil {
		progress.Tally = Tally{}
	}
	var running []workflow.Future
	for range pagesPerRun {
		acting, next, err := page(ctx, progress.After)
		if err != nil {
			return progress.Tally, err
		}
		if acting != nil {
			running = append(running, acting)
		}
		running = progress.Tally.gather(ctx, running, pagesAtOnce-1)
		if progress.After = next; next == "" {
			break
		}
	}
	if progress.Tally.gather(ctx, running, 0); progress.After == "" {
		return progress.Tally, nil
	}
	return nil, workflow.NewContinueAsNewError(ctx, workflow.GetInfo(ctx).WorkflowType.Name, progress)
}

// gather adds up pages as they finish, in any order, until at most limit are running.
func (t Tally) gather(ctx workflow.Context, running []workflow.Future, limit int) []workflow.Future {
	for len(running) > limit {
		selector := workflow.NewSelector(ctx)
		for i, acting := range running {
			selector.AddFuture(acting, func(workflow.Future) {
				running = slices.Concat(running[:i], running[i+1:])
				page := Tally{}
				if err := acting.Get(ctx, &page); err != nil {
					page["page_failed"] = 1
				}
				for _, outcome := range workflow.DeterministicKeys(page) {
					t[outcome] += page[outcome]
				}
			})
		}
		selector.Select(ctx)
	}
	return running
}
