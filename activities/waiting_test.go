package activities

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"
)

// The test suite ignores the pause that an error asks for, so this reads it from the error.
func TestALongWaitIsPolledEverMoreSlowly(t *testing.T) {
	var pauses []time.Duration
	wait := func(ctx context.Context) error {
		err := notSoon(ctx, "frozen")
		waiting, _ := errors.AsType[*temporal.ApplicationError](err)
		pauses = append(pauses, waiting.NextRetryDelay())
		return err
	}
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(slog.New(slog.DiscardHandler))
	env := suite.NewTestWorkflowEnvironment().SetTestTimeout(time.Minute)
	env.RegisterActivity(wait)
	env.ExecuteWorkflow(func(ctx workflow.Context) error {
		options := workflow.ActivityOptions{StartToCloseTimeout: time.Minute, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 400}}
		return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), wait).Get(ctx, nil)
	})
	require.Len(t, pauses, 400)
	require.Equal(t, []time.Duration{0, time.Second, 10 * time.Second, 30 * time.Second}, []time.Duration{pauses[8], pauses[9], pauses[99], pauses[399]})
}
