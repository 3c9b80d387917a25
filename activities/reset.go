package activities

import (
	"context"
	"errors"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// concluding is a chain whose operations end even if it was reset, so that their tables conclude.
// Nothing then enters or leaves a wallet, and the rest is only bookkeeping: it ends as it would have
// had the reset come just after it.
type concluding struct {
	bank.Chain
	// freeze stops play at the table, if it goes on.
	freeze func(context.Context) error
}

func (c concluding) Advance(ctx context.Context, op bank.Operation) (bank.State, error) {
	return c.step(ctx, c.Chain.Advance, op, endAfterReset(op.Kind))
}

func (c concluding) Status(ctx context.Context, op bank.Operation) (bank.State, error) {
	return c.step(ctx, c.Chain.Status, op, endAfterReset(op.Kind))
}

func (c concluding) Cancel(ctx context.Context, op bank.Operation) (bank.State, error) {
	return c.step(ctx, c.Chain.Cancel, op, bank.Cancelled)
}

func (c concluding) step(ctx context.Context, call func(context.Context, bank.Operation) (bank.State, error), op bank.Operation, end bank.State) (bank.State, error) {
	state, err := call(ctx, op)
	if errors.Is(err, bank.ErrReset) {
		return end, c.freeze(ctx)
	}
	return state, err
}

func endAfterReset(kind bank.Kind) bank.State {
	switch kind {
	case bank.Deposit, bank.PayClaim:
		return bank.Refused
	case bank.CashOut:
		return bank.Cancelled // The stack stays on its seat, and so joins the escape's hold.
	default:
		return bank.Final
	}
}
