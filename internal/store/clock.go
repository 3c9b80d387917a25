package store

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// leastStep is the smallest jump of PostgreSQL's clock that is worth undoing.
const leastStep = 5 * time.Second

type clockReading struct {
	postgres time.Time
	// asked is by this process's monotonic clock.
	asked time.Time
}

// Now reads PostgreSQL's clock, for a deadline that PostgreSQL will judge.
func (s *Store) Now(ctx context.Context) (time.Time, error) { return s.q.Now(ctx) }

// FollowClock reads PostgreSQL's clock. If that has run ahead of this process's stopwatch since the
// last call, it first takes the step out of every table's idle time. Otherwise a clock that was put
// forward by a day would have the reaper escape the tables in play.
func (s *Store) FollowClock(ctx context.Context) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, loopTimeout)
	defer cancel()
	last := s.clock.Load()
	asked := time.Now()
	now, err := s.q.Now(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if last != nil {
		step := now.Sub(last.postgres) - time.Since(last.asked)
		if step > leastStep {
			// The step is measured short by the two queries' own time, so the margin errs toward young.
			err = s.q.SkipStep(ctx, step+leastStep)
		}
	}
	if err != nil {
		return time.Time{}, err
	}
	s.clock.Store(&clockReading{postgres: now, asked: asked})
	return now, nil
}

// UnwindClock follows a step back of PostgreSQL's clock. Without it, the outbox's rows and the idle
// tables would wait until the clock had caught up with their stamps.
func (s *Store) UnwindClock(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, loopTimeout)
	defer cancel()
	return s.q.UnwindClock(ctx)
}

// FollowOwnClock takes how far the gateway's own time of day has jumped, and comes before the renewal
// that reports it. Its rooms time their windows on the monotonic clock, but the workflows know only
// the stored deadlines. After a step forward they ask early, and are refused. After a step back they
// would ask late, so the stored deadlines go back too.
func (o *Owner) FollowOwnClock(ctx context.Context, step time.Duration) error {
	if step > -leastStep {
		return nil
	}
	return db.New(o.leasePool).MoveDeadlines(ctx, db.MoveDeadlinesParams{GatewayID: o.id, Step: step})
}

// TimeLeft is how long a window or a deposit has until its deadline, by the clock of its table.
func (s *Store) TimeLeft(ctx context.Context, job Job) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, loopTimeout)
	defer cancel()
	now, err := s.q.TimeAtTableOf(ctx, job.SubjectID)
	return job.Deadline.Sub(now), err
}
