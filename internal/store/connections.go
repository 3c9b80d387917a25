package store

import "context"

// NextSerial returns a number above that of every connection so far.
func (s *Store) NextSerial(ctx context.Context) (int64, error) { return s.q.NextSerial(ctx) }
