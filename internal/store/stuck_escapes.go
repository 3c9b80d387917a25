package store

import "context"

// CountStuckEscapes leaves out an escape that is only waiting for its chain's finality, however old it is.
func (s *Store) CountStuckEscapes(ctx context.Context) (int64, error) {
	return s.q.CountStuckEscapes(ctx, StuckAfterFailures)
}
