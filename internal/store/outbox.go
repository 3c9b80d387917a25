package store

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// Job is a workflow that some stored row needs.
type Job struct {
	WorkflowID string
	// Kind is that of the row, such as a window's, and SubjectID its id.
	Kind, SubjectID string
	Deadline        time.Time
}

// OutboxRow is something that Temporal has yet to hear of.
type OutboxRow struct {
	Job
	ID int64
	// Start is false for a row that only wakes its workflow.
	Start bool
}

// ClaimOutbox returns rows that are due. Those not deleted come due again after retryAfter.
func (s *Store) ClaimOutbox(ctx context.Context, limit int64, retryAfter time.Duration) ([]OutboxRow, error) {
	rows, err := s.q.ClaimOutbox(ctx, db.ClaimOutboxParams{MaxRows: limit, RetryAfter: retryAfter})
	claimed := make([]OutboxRow, len(rows))
	for i, row := range rows {
		claimed[i] = OutboxRow{Job{row.WorkflowID, row.Kind, row.SubjectID, row.Deadline}, row.ID, row.Action == "start"}
	}
	return claimed, err
}

// DeleteOutbox forgets rows that Temporal has heard of.
func (s *Store) DeleteOutbox(ctx context.Context, ids []int64) error {
	return s.q.DeleteOutbox(ctx, ids)
}

// UnfinishedJobs lists every workflow that ought to be running.
func (s *Store) UnfinishedJobs(ctx context.Context) ([]Job, error) {
	rows, err := s.q.UnfinishedWork(ctx)
	jobs := make([]Job, len(rows))
	for i, row := range rows {
		jobs[i] = Job(row)
	}
	return jobs, err
}
