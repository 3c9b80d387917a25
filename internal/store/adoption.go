package store

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// Adoption brings a bank's own rows into step with a [bank.Survey]. Its methods run in the one
// transaction of a restore, after each surveyed table has been given a row in tables.
type Adoption interface {
	// adopt stores the survey's movements as final and its late payments as acknowledged, and moves
	// the pools and cursors past them. It returns [ErrOvertaken] if a worker has signed anything
	// for the vault since the survey.
	adopt(ctx context.Context, q *db.Queries) error
	// cancel calls off an operation that has not happened, so that no worker can begin it.
	cancel(ctx context.Context, q *db.Queries, op bank.Operation) error
}
