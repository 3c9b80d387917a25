package store

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/table"
)

const (
	// holdFraction is the part of a window for which its workflow is not started, so that a
	// quick reconnect or rebuy costs Temporal nothing.
	holdFraction = 10
	// maxBatch bounds the disconnect windows that share a workflow.
	maxBatch = 200
)

// workflowPlan is the workflow that will expire a window, and when to start it.
type workflowPlan struct {
	id      string
	startAt time.Time
}

func planFor(w table.Window, now time.Time) workflowPlan {
	return workflowPlan{
		id:      strings.ReplaceAll(string(w.Kind), "_", "-") + "-window-" + w.ID,
		startAt: now.Add(w.Deadline.Sub(now) / holdFraction),
	}
}

// windowBatches lets the disconnect windows that end in the same second share a workflow:
// a restart opens one for every seat.
type windowBatches struct {
	mu     sync.Mutex
	second int64
	size   int
	plan   workflowPlan
}

func (b *windowBatches) join(w table.Window, now time.Time) workflowPlan {
	b.mu.Lock()
	defer b.mu.Unlock()
	if second := w.Deadline.Unix(); second != b.second || b.size == maxBatch {
		b.second, b.size, b.plan = second, 0, planFor(w, now)
	}
	b.size++
	return b.plan
}

func (w *writer) openWindow(ctx context.Context, window table.Window) error {
	plan := planFor(window, w.write.At)
	if window.Kind == table.DisconnectWindow {
		plan = w.owner.batches.join(window, w.write.At)
	}
	return w.q.OpenWindow(ctx, db.OpenWindowParams{
		ID: window.ID, Kind: string(window.Kind), TableID: w.TableID, SeatID: window.SeatID, Deadline: window.Deadline,
		WorkflowID: plan.id, DueAt: plan.startAt,
	})
}

// Window is a stored window, open or closed.
type Window = db.Window

// WindowsOf lists the windows that a workflow watches, earliest deadline first.
func (s *Store) WindowsOf(ctx context.Context, workflowID string) ([]Window, error) {
	return s.q.WindowsOfWorkflow(ctx, workflowID)
}

// ForgetWindows deletes the windows that closed longer ago than age.
func (s *Store) ForgetWindows(ctx context.Context, age time.Duration) error {
	return s.q.ForgetWindows(ctx, age)
}
