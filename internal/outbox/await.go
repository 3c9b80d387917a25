package outbox

import (
	"context"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/client"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/workflows"
)

const verdictTimeout = 8 * time.Second

// CheckPool waits for a bank's verdict on a table. It stores nothing, so it needs no outbox row.
func (d *Dispatcher) CheckPool(ctx context.Context, tableID string) (verdict bank.Verdict, err error) {
	ctx, cancel := context.WithTimeout(ctx, verdictTimeout)
	defer cancel()
	run, err := d.Temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		// An id of its own, since an answer already on its way may be from before the question.
		ID:        "check-pool-" + tableID + "-" + uuid.NewString()[:8],
		TaskQueue: workflows.TaskQueue, WorkflowExecutionTimeout: verdictTimeout,
	}, workflows.CheckPool, workflows.Subject{ID: tableID})
	if err == nil {
		err = run.Get(ctx, &verdict)
	}
	return verdict, err
}
