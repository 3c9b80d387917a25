package store

import (
	"context"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/table"
)

func (w *writer) recordDeparture(ctx context.Context, d table.Departure) error {
	err := w.q.ForgetOldDepartures(ctx, db.ForgetOldDeparturesParams{TableID: w.TableID, Through: d.At.Add(-table.DepartureMemory)})
	if err != nil {
		return err
	}
	return w.q.RecordDeparture(ctx, db.RecordDepartureParams{TableID: w.TableID, PlayerID: d.PlayerID, Removed: d.Removed, LeftAt: d.At, Stack: d.Stack})
}

func (w *writer) waitIfReturning(ctx context.Context, c table.WaitIfReturning) error {
	rows, err := w.q.WaitIfReturning(ctx, db.WaitIfReturningParams{SeatID: c.SeatID, PlayerID: c.PlayerID, Since: c.Since})
	w.receipt.Returning = rows > 0
	return err
}

func readDepartures(ctx context.Context, q *db.Queries, state *table.State) error {
	if state.Rules.Kind != table.Hosted {
		return nil
	}
	rows, err := q.DeparturesFrom(ctx, state.ID)
	for _, row := range rows {
		state.Departures = append(state.Departures, table.Departure{PlayerID: row.PlayerID, At: row.LeftAt, Removed: row.Removed, Stack: row.Stack})
	}
	return err
}

// Removal is a player who may not come back to a table yet.
type Removal struct {
	PlayerID, Name string
	Until          time.Time
}

// Removals lists who is barred from a table now, the latest first.
func (s *Store) Removals(ctx context.Context, tableID string) ([]Removal, error) {
	rows, err := s.q.RemovalsFrom(ctx, db.RemovalsFromParams{TableID: tableID, Since: time.Now().Add(-table.DepartureMemory)})
	removals := make([]Removal, len(rows))
	for i, row := range rows {
		removals[i] = Removal{PlayerID: row.PlayerID, Name: row.Name, Until: row.LeftAt.Add(table.DepartureMemory)}
	}
	return removals, err
}
