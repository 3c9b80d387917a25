package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
)

// ErrInvariant means that a write does not fit what is stored.
var ErrInvariant = errors.New("the stored state is not what the table expects")

// Refused reports whether an error from [Tenure.Commit] is a verdict: nothing was written, and
// trying again will not help. After any other error but [ErrFenced] the outcome is unknown, and
// the same write must be committed again.
func Refused(err error) bool {
	const dataException, integrityViolation = "22", "23"
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(pgErr.Code, dataException) || strings.HasPrefix(pgErr.Code, integrityViolation)
	}
	_, coded := errors.AsType[*protocol.Error](err)
	return coded || errors.Is(err, ErrInvariant)
}

func expectRows(want, got int64, err error, what string) error {
	if err == nil && got != want {
		return fmt.Errorf("%w: %s touched %d rows, not %d", ErrInvariant, what, got, want)
	}
	return err
}

// writer is one attempt at a write.
type writer struct {
	*Tenure
	q       *db.Queries
	write   table.Write
	receipt table.Receipt
}

// Commit stores a write exactly once, however often it is called. The first statement locks the
// table's row, so a retry waits for an attempt that is still in doubt and then sees its revision.
func (t *Tenure) Commit(ctx context.Context, write table.Write) (table.Receipt, error) {
	w := &writer{Tenure: t, write: write}
	err := t.owner.store.inTx(ctx, func(q *db.Queries) error {
		w.q = q
		rows, err := q.FenceWrite(ctx, db.FenceWriteParams{ID: t.TableID, Epoch: t.Epoch, Revision: write.Revision, SeqLimit: write.SeqLimit})
		if err != nil {
			return err
		}
		if rows == 0 {
			return w.recall(ctx)
		}
		for _, change := range write.Changes {
			if err := w.apply(ctx, change); err != nil {
				return err
			}
		}
		return nil
	})
	return w.receipt, err
}

func (w *writer) recall(ctx context.Context) error {
	row, err := w.q.LockTable(ctx, w.TableID)
	if err != nil {
		return err
	}
	if row.Epoch != w.Epoch || row.Revision != w.write.Revision {
		return ErrFenced
	}
	return json.Unmarshal(row.Receipt, &w.receipt)
}

func (w *writer) apply(ctx context.Context, change table.Change) error {
	switch c := change.(type) {
	case table.AddSeat:
		return w.addSeat(ctx, c)
	case table.MoveSeat:
		return w.moveSeat(ctx, c)
	case table.BuyIn:
		return w.buyIn(ctx, c)
	case table.PayOut:
		return w.payOut(ctx, c)
	case table.MarkLeaving:
		rows, err := w.q.MarkLeaving(ctx, db.MarkLeavingParams{ID: c.SeatID, TableID: w.TableID, Cause: string(c.Cause)})
		return expectRows(1, rows, err, "marking seat "+c.SeatID)
	case table.OpenWindow:
		return w.openWindow(ctx, c.Window)
	case table.CloseWindow:
		rows, err := w.q.CloseWindow(ctx, db.CloseWindowParams{ID: c.WindowID, TableID: w.TableID, Outcome: string(c.Outcome)})
		return expectRows(1, rows, err, "closing window "+c.WindowID)
	case table.RecordHand:
		return w.recordHand(ctx, c)
	case table.MoveStatus:
		return w.moveStatus(ctx, c)
	case table.Release:
		return w.q.ReleaseTable(ctx, w.TableID)
	default:
		return fmt.Errorf("%w: no way to store a %T", ErrInvariant, change)
	}
}

// moveStatus is the one function that changes a table's status.
func (w *writer) moveStatus(ctx context.Context, c table.MoveStatus) error {
	what := fmt.Sprintf("moving the table from %s to %s", c.From, c.To)
	if !table.StatusMayMove(c.From, c.To) {
		return fmt.Errorf("%w: %s", ErrInvariant, what)
	}
	rows, err := w.q.MoveStatus(ctx, db.MoveStatusParams{
		ID: w.TableID, FromStatus: string(c.From), ToStatus: string(c.To), Reason: c.Reason, NextHandID: c.NextHandID,
	})
	return expectRows(1, rows, err, what)
}
