package workflows

import "go.temporal.io/sdk/workflow"

// The activities of [CloseTableReconcile].
const (
	// ListUnreconciledActivity takes a [PageRequest] and returns table ids.
	ListUnreconciledActivity = "ListUnreconciled"
	// ReconcileActivity takes table ids and returns a [Tally].
	ReconcileActivity = "Reconcile"
)

// CloseTableReconcile is one sweep that brings the banks into line with the closed tables. It
// collects their rake and closes their pools. A pool that still holds players' funds raises an
// alarm, and is never forced.
func CloseTableReconcile(ctx workflow.Context, progress Sweep) (Tally, error) {
	return sweep(ctx, progress, func(ctx workflow.Context, after string) (acting workflow.Future, next string, err error) {
		tables, err := call[[]string](ctx, ListUnreconciledActivity, PageRequest{after})
		if len(tables) > 0 {
			acting = workflow.ExecuteActivity(ctx, ReconcileActivity, tables)
		}
		if len(tables) == SweepPageSize {
			next = tables[SweepPageSize-1]
		}
		return acting, next, err
	})
}
