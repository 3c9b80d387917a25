package room

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
)

// Escape begins a table's escape, unless one has begun. The split is the room's if it has one,
// and otherwise the stored stacks.
func (k *Keeper) Escape(ctx context.Context, tableID string, escape table.Escape) table.Answer {
	return k.conclude(ctx, tableID, escape, func(state table.State) []table.Change { return escape.Changes(state, uuid.NewString) })
}

// EndEscape frees the seats and closes a table whose escape has moved its money.
func (k *Keeper) EndEscape(ctx context.Context, tableID string, end table.EndEscape) table.Answer {
	return k.conclude(ctx, tableID, end, func(state table.State) []table.Change {
		if !state.Escaping {
			return nil
		}
		return end.Changes(state, func(string) bool { return false }, uuid.NewString)
	})
}

// Dissolve frees the seats and closes a table whose tournament is won or called off.
func (k *Keeper) Dissolve(ctx context.Context, tableID string, dissolve table.Dissolve) table.Answer {
	return k.conclude(ctx, tableID, dissolve, func(state table.State) []table.Change { return dissolve.Changes(state.Status, nil, uuid.NewString) })
}

// conclude gives a command to the table's room. A table must reach its end even if it has no room,
// or one that no longer agrees with the database, so failing that it writes the plan directly.
func (k *Keeper) conclude(ctx context.Context, tableID string, command table.Command, plan func(table.State) []table.Change) table.Answer {
	custody, err := k.options.Store.Custody(ctx, tableID)
	if err != nil {
		return k.failed(ctx, err)
	}
	if r := k.Room(tableID); r != nil && custody.Status != protocol.StatusClosed {
		answer := Do(ctx, r, command)
		if answer.Refusal == nil || answer.Refusal.Code == table.CodeConnected || answer.Refusal.Code == table.CodeNotIdle {
			return answer
		}
	}
	if err := k.owner.WriteUnloaded(ctx, tableID, plan); err != nil {
		return k.failed(ctx, err)
	}
	if r := k.Room(tableID); r != nil {
		r.stop(store.ErrFenced)
	}
	return table.Answer{}
}

func (k *Keeper) failed(ctx context.Context, err error) table.Answer {
	if refusal, coded := errors.AsType[*protocol.Error](err); coded {
		return table.Answer{Refusal: refusal}
	}
	if errors.Is(err, store.ErrNotFound) {
		return table.Answer{Refusal: protocol.Errorf(protocol.CodeTableNotFound, "there is no such table")}
	}
	k.options.Log.WarnContext(ctx, "cannot conclude a table", "error", err)
	return table.Answer{Refusal: protocol.Errorf(protocol.CodeUnavailable, "%v", err)}
}
