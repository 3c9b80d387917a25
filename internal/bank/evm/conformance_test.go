package evm_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/banktest"
	"github.com/pitboss-poker/pitboss/internal/bank/evm"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
)

func TestConformance(t *testing.T) { conformance(t, newWorld(t, localchain.Options{})) }

func TestConformanceWithTether(t *testing.T) {
	conformance(t, newWorld(t, localchain.Options{Tether: true}), "an operation moves money once", "an escape pays each share once", "a hold is released as it is split")
}

func conformance(t *testing.T, w *world, only ...string) {
	workers := &workers{world: w}
	for range 3 {
		worker, err := evm.New(w.store, w.config)
		require.NoError(t, err)
		workers.banks = append(workers.banks, worker)
	}
	banktest.Conformance(t, banktest.Subject{
		Bank: workers, NewTable: w.newTable, NewPlayer: w.newPlayer, Play: w.play,
		Wallet: func(_ *testing.T, playerID string) int64 { return w.balance(playerID) },
	}, only...)
}

// workers gives each call to another bank. It also stands in for the players: one pays a deposit
// when it is first advanced, and gives it up as short if their wallet lacks the money.
type workers struct {
	*world
	banks []*evm.Bank
	calls atomic.Uint64
	short sync.Map
	// payers has a mutex for each player, so that none pays a deposit while it is being cancelled.
	payers sync.Map
}

func (w *workers) next() *evm.Bank { return w.banks[w.calls.Add(1)%uint64(len(w.banks))] }

func (w *workers) lock(op bank.Operation) (unlock func()) {
	if op.Kind != bank.Deposit {
		return func() {}
	}
	mutex, _ := w.payers.LoadOrStore(op.PlayerID, new(sync.Mutex))
	mutex.(*sync.Mutex).Lock()
	return mutex.(*sync.Mutex).Unlock
}

func (w *workers) payIfWaiting(ctx context.Context, deposit bank.Operation) error {
	defer w.lock(deposit)()
	if state, err := w.next().Status(ctx, deposit); err != nil || state != bank.Waiting {
		return err
	}
	if w.balance(deposit.PlayerID) < deposit.Amount {
		w.short.Store(deposit.ID, true)
		_, err := w.next().Cancel(ctx, deposit)
		return err
	}
	payment, err := w.next().Payment(ctx, deposit)
	if err != nil {
		return err
	}
	return w.wallet(deposit.PlayerID).Pay(ctx, payment)
}

func (w *workers) orShort(op bank.Operation) func(bank.State, error) (bank.State, error) {
	return func(state bank.State, err error) (bank.State, error) {
		if _, short := w.short.Load(op.ID); short && state == bank.Cancelled {
			state = bank.Short
		}
		return state, err
	}
}

func (w *workers) Advance(ctx context.Context, op bank.Operation) (bank.State, error) {
	if op.Kind == bank.Deposit {
		if err := w.payIfWaiting(ctx, op); err != nil {
			return "", err
		}
	}
	return w.orShort(op)(w.next().Advance(ctx, op))
}

func (w *workers) Status(ctx context.Context, op bank.Operation) (bank.State, error) {
	return w.orShort(op)(w.next().Status(ctx, op))
}

func (w *workers) Cancel(ctx context.Context, op bank.Operation) (bank.State, error) {
	defer w.lock(op)()
	return w.orShort(op)(w.next().Cancel(ctx, op))
}

func (w *workers) Read(ctx context.Context, tableID string, ops []bank.Operation) (bank.Reading, error) {
	return w.next().Read(ctx, tableID, ops)
}
