package workflows

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// EscapeTaskQueue is apart from [TaskQueue], so that a mass reaping never delays a window.
const EscapeTaskQueue = "pitboss-escapes"

// EscapePurpose introduces an [Escape] in the Temporal UI.
const EscapePurpose = "Closes a table, and moves its chips to its players' claims or to a hold. Cancelling it undoes nothing."

// RetrySignal makes a stuck [Escape] try its step again at once.
const RetrySignal = "retry"

// The search attributes of an [Escape].
var (
	TableIDKey = temporal.NewSearchAttributeKeyKeyword("PitbossTableId")
	StepKey    = temporal.NewSearchAttributeKeyKeyword("PitbossStep")
	ReasonKey  = temporal.NewSearchAttributeKeyKeyword("PitbossReason")
	StuckKey   = temporal.NewSearchAttributeKeyBool("PitbossStuck")
)

// The activities of [Escape]. The first takes the [Subject] of a table and returns an
// [EscapeSummary]. The others take the [Subject] of the escape.
const (
	ReadEscapeActivity     = "ReadEscape"
	SettlePaymentsActivity = "SettlePayments"
	// DecideEscapeActivity returns an [EscapeSummary] too.
	DecideEscapeActivity = "DecideEscape"
	MoveFundsActivity    = "MoveFunds"
	EndEscapeActivity    = "EndEscape"
)

// WaitingErrorType marks an activity's error that only means "not yet".
const WaitingErrorType = "Waiting"

const (
	longestEscapePause = 30 * time.Second
	// patienceForWaiting outlasts a chain's finality. A step that waits for longer is stuck.
	patienceForWaiting = 30 * time.Minute
)

// EscapeSummary is what an operator needs to know of an escape.
type EscapeSummary struct {
	EscapeID string `json:"escape_id"`
	Reason   string `json:"reason"`
	Players  int    `json:"players"`
	Owed     int64  `json:"owed"`
	// Disposition is "claims" or "hold", once it is decided.
	Disposition string `json:"disposition,omitempty"`
}

// EscapeInput starts an [Escape].
type EscapeInput struct {
	TableID string `json:"table_id"`
	// Step and Since say what the run before was waiting for, if the escape has continued as new.
	Step  string    `json:"step,omitempty"`
	Since time.Time `json:"since,omitzero"`
}

// Escape concludes a table whose play was stopped, and whose split was taken, by the transaction
// that began it. The money ends in its owners' claims or, if the pool is wrong, in a hold. Every
// step is safe to repeat, and is tried until it succeeds.
func Escape(ctx workflow.Context, in EscapeInput) (EscapeSummary, error) {
	e := &escape{EscapeInput: in}
	if err := e.step(ctx, "take_split", ReadEscapeActivity, Subject{in.TableID}, &e.summary); err != nil {
		return e.summary, err
	}
	subject := Subject{e.summary.EscapeID}
	for _, step := range []struct {
		name, activity string
		result         any
	}{
		{"settle_payments", SettlePaymentsActivity, nil},
		{"check_pool", DecideEscapeActivity, &e.summary},
		{"move_funds", MoveFundsActivity, nil},
		{"close_table", EndEscapeActivity, nil},
	} {
		if err := e.step(ctx, step.name, step.activity, subject, step.result); err != nil {
			return e.summary, err
		}
	}
	return e.summary, e.explain(ctx, "done", false, nil)
}

type escape struct {
	EscapeInput
	summary EscapeSummary
}

// step retries in the workflow rather than by policy, so that each failure can be shown, searched
// for and cut short by [RetrySignal].
func (e *escape) step(ctx workflow.Context, name, activity string, input, result any) error {
	if err := e.explain(ctx, name, false, nil); err != nil {
		return err
	}
	ctx = workflow.WithRetryPolicy(persistently(ctx), temporal.RetryPolicy{InitialInterval: shortestWait, MaximumAttempts: 3})
	began := workflow.Now(ctx)
	if name == e.Step {
		began = e.Since
	}
	for pause := time.Second; ; pause = min(2*pause, longestEscapePause) {
		failure := workflow.ExecuteActivity(ctx, activity, input).Get(ctx, result)
		if failure == nil || ctx.Err() != nil {
			return failure
		}
		var cause *temporal.ApplicationError
		waiting := errors.As(failure, &cause) && cause.Type() == WaitingErrorType
		if err := e.explain(ctx, name, !waiting || workflow.Now(ctx).Sub(began) > patienceForWaiting, errors.Unwrap(failure)); err != nil {
			return err
		}
		sleepUnlessSignalled(ctx, pause, RetrySignal, name+" will be retried: see User Metadata")
		if workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
			return workflow.NewContinueAsNewError(ctx, Escape, EscapeInput{e.TableID, name, began})
		}
	}
}

// explain puts the escape's state where the Temporal UI shows it. The details need a worker to
// answer; the search attributes and the memo do not.
func (e *escape) explain(ctx workflow.Context, step string, stuck bool, failure error) error {
	details := fmt.Sprintf("Table `%s`, escaped for `%s`: %d chips owed to %d players.\n\nStep: **%s**.",
		e.TableID, e.summary.Reason, e.summary.Owed, e.summary.Players, step)
	if failure != nil {
		// A code span keeps the bank's words as text and, unlike a code block, wraps in the UI.
		details += fmt.Sprintf("\n\nIts last try ended with:\n\n`%s`\n\nIt tries again by itself, at least every %s. The signal `%s` makes it try now.",
			strings.ReplaceAll(strings.Join(strings.Fields(messageOf(failure)), " "), "`", "'"), longestEscapePause, RetrySignal)
		if err := workflow.UpsertMemo(ctx, map[string]any{"last_error": messageOf(failure)}); err != nil {
			return err
		}
	}
	workflow.SetCurrentDetails(ctx, details)
	attributes := []temporal.SearchAttributeUpdate{TableIDKey.ValueSet(e.TableID), StepKey.ValueSet(step), StuckKey.ValueSet(stuck)}
	if e.summary.Reason != "" {
		attributes = append(attributes, ReasonKey.ValueSet(e.summary.Reason))
	}
	return workflow.UpsertTypedSearchAttributes(ctx, attributes...)
}

// messageOf leaves out the type and the retry flag that Temporal adds to an activity's error.
func messageOf(failure error) string {
	if cause, ok := errors.AsType[*temporal.ApplicationError](failure); ok {
		return cause.Message()
	}
	return failure.Error()
}
