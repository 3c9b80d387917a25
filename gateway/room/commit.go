package room

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/table"
)

// databaseTimeout bounds one attempt, so that a connection that has silently died is replaced.
const databaseTimeout = 10 * time.Second

// commit runs beside the room, which goes on playing. It tries until the outcome is known.
func (r *Room) commit(ctx context.Context, write table.Write) {
	pauses := &backoff.ExponentialBackOff{InitialInterval: 20 * time.Millisecond, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: time.Second}
	warned := false
	outcome, err := backoff.Retry(ctx, func() (table.Stored, error) {
		attempt, cancel := context.WithTimeout(ctx, databaseTimeout)
		defer cancel()
		receipt, err := r.tenure.Commit(attempt, write)
		switch {
		case err == nil, store.Refused(err):
			return table.Stored{Receipt: receipt, Err: err}, nil
		case errors.Is(err, store.ErrFenced):
			return table.Stored{}, backoff.Permanent(err)
		case !warned && ctx.Err() == nil:
			warned = true
			r.log.Warn("a write is waiting for PostgreSQL", "revision", write.Revision, "error", err)
		}
		return table.Stored{}, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0))
	if err != nil {
		r.stop(err)
		return
	}
	r.stored <- outcome
}
