package evm

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/google/uuid"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store"
)

// wish is what a caller wants done with an operation that is waiting.
type wish int

const (
	leave wish = iota
	begin
	callOff
)

// Advance implements [bank.Bank].
func (b *Bank) Advance(ctx context.Context, op bank.Operation) (bank.State, error) {
	return b.step(ctx, op, begin)
}

// Status implements [bank.Bank].
func (b *Bank) Status(ctx context.Context, op bank.Operation) (bank.State, error) {
	return b.step(ctx, op, leave)
}

// Cancel implements [bank.Bank].
func (b *Bank) Cancel(ctx context.Context, op bank.Operation) (bank.State, error) {
	return b.step(ctx, op, callOff)
}

func (b *Bank) step(ctx context.Context, op bank.Operation, wanted wish) (bank.State, error) {
	for {
		state, err := b.tryStep(ctx, op, wanted)
		if err == nil {
			return state, nil
		}
		if !errors.Is(err, store.ErrOvertaken) {
			return "", fmt.Errorf("%s %s: %w", op.Kind, op.ID, err)
		}
	}
}

func (b *Bank) tryStep(ctx context.Context, op bank.Operation, wanted wish) (bank.State, error) {
	id, err := operationID(op.Kind, op.ID)
	if err != nil {
		return "", err
	}
	stored, err := b.store.EVMOperation(ctx, op.Kind, op.ID)
	if err != nil {
		return "", err
	}
	if stored.Outcome != nil {
		return bank.State(*stored.Outcome), nil
	}
	v, err := b.viewTable(ctx, op.TableID)
	if err != nil {
		return "", err
	}
	seen, err := b.observe(ctx, v, id, stored)
	if err != nil {
		return "", err
	}
	end := func(outcome bank.State) (bank.State, error) {
		return outcome, b.store.EndEVMOperation(ctx, stored, outcome)
	}

	switch {
	case seen.final:
		return end(bank.Final)
	case seen.mined:
		return bank.Pending, nil
	case seen.mayBeMined:
		return bank.Pending, b.pushStored(ctx, v, stored)
	case seen.paid:
	case wanted == callOff:
		return end(bank.Cancelled)
	case wanted == leave || op.Kind == bank.Deposit:
		return bank.Waiting, nil
	}

	nonce, err := b.signOperation(ctx, v, op, stored)
	switch {
	case errors.Is(err, errRefused):
		return end(bank.Refused)
	case errors.Is(err, errAlreadyDone): // Another worker's transaction has just been mined.
		return bank.Pending, nil
	case err != nil:
		return "", b.unlessOvertaken(ctx, stored, err)
	}
	return bank.Pending, b.push(ctx, v, nonce)
}

func (b *Bank) signOperation(ctx context.Context, v view, op bank.Operation, stored store.EVMOperation) (nonce int64, err error) {
	data, err := b.encode(ctx, v, op)
	if err == nil {
		nonce, err = b.sign(ctx, v, stored, data)
	}
	if err != nil {
		return 0, b.explainRefusal(ctx, v, op, err)
	}
	return nonce, nil
}

// unlessOvertaken drops a failure that another worker's transaction for the operation may have caused.
func (b *Bank) unlessOvertaken(ctx context.Context, seen store.EVMOperation, failure error) error {
	now, err := b.store.EVMOperation(ctx, bank.Kind(seen.Kind), seen.ID)
	if err == nil && now.Revision != seen.Revision {
		return store.ErrOvertaken
	}
	return failure
}

// sighting is what the chain says of an operation.
type sighting struct {
	final, mined bool
	// mayBeMined means that what was signed for it can still take effect.
	mayBeMined bool
	// paid means that it is a deposit whose payment waits in the vault.
	paid bool
}

func (b *Bank) observe(ctx context.Context, v view, id [32]byte, stored store.EVMOperation) (seen sighting, err error) {
	// This comes first: were it asked after, a transaction mined in between would seem to have failed.
	if seen.mayBeMined, err = b.mayBeMined(ctx, v, stored); err != nil {
		return sighting{}, err
	}
	queries := []query{
		v.doneAt(v.final, id, &seen.final),
		v.doneAt(v.head, id, &seen.mined),
	}
	if bank.Kind(stored.Kind) == bank.Deposit {
		queries = append(queries, v.paymentWaitsAt(v.head, subjectOf(id), &seen.paid))
	}
	if err := b.node.ask(ctx, queries...); err != nil {
		return sighting{}, err
	}
	if !seen.mayBeMined && !seen.mined {
		// A node that is mining can give one answer from the next block, and then go back.
		seen.mayBeMined, err = b.mayBeMined(ctx, v, stored)
	}
	return seen, err
}

// mayBeMined goes by a final block, since a transaction that reverted could succeed after a reorg. It
// is ruled out once its nonce is used up there, or its key has been replaced.
func (b *Bank) mayBeMined(ctx context.Context, v view, stored store.EVMOperation) (bool, error) {
	if stored.Nonce == nil {
		return false, nil
	}
	var next hexutil.Uint64
	var operator common.Address
	sender := common.BytesToAddress(stored.Sender)
	err := b.node.ask(ctx, nonceAt(v.final, sender, &next), v.operatorAt(v.final, &operator))
	return *stored.Nonce >= int64(next) && (sender == b.operator || sender == operator), err
}

// operationID is the kind as text and then the UUID, so that it can be read in a block explorer.
func operationID(kind bank.Kind, id string) (joined [32]byte, err error) {
	subject, err := uuid.Parse(id)
	if err != nil {
		return joined, fmt.Errorf("operation id %q: %w", id, err)
	}
	if len(kind) > 16 {
		return joined, unknownKind(kind)
	}
	copy(joined[:], kind)
	copy(joined[16:], subject[:])
	return joined, nil
}

func subjectOf(id [32]byte) uuid.UUID { return uuid.UUID(id[16:]) }

func unknownKind(kind bank.Kind) error {
	return fmt.Errorf("the EVM bank knows no operation %q", kind)
}
