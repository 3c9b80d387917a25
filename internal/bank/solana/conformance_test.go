package solana_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/banktest"
	"github.com/pitboss-poker/pitboss/internal/bank/solana"
	"github.com/pitboss-poker/pitboss/internal/bank/solana/solanatest"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	r := newRig(t, openStore(t))
	subject := &withPayers{Bank: r.bank, token: r.token}
	banktest.Conformance(t, banktest.Subject{
		Bank:     subject,
		NewTable: func(t *testing.T) string { return banktest.NewTable(t, r.store, bank.Solana, chip) },
		NewPlayer: func(t *testing.T) string {
			wallet := r.chain.NewWallet()
			r.token.Fund(t, wallet.Address, rich*chip)
			id := banktest.NewPlayer(t, r.store, bank.Solana, wallet.Address)
			subject.payers.Store(id, &payer{Wallet: wallet, paid: map[string]bool{}, short: map[string]bool{}})
			return id
		},
		Wallet: func(_ *testing.T, id string) int64 { return r.token.Balance(subject.payer(id).Address) / chip },
	})
}

// withPayers adds the players' part of a deposit, which the suite leaves to the bank. A deposit that
// they cannot pay is cancelled, as it would be at its deadline, and is short if they lacked the money.
type withPayers struct {
	*solana.Bank
	token  *solanatest.Token
	payers sync.Map
}

type payer struct {
	sync.Mutex
	solanatest.Wallet
	paid, short map[string]bool
}

func (w *withPayers) payer(id string) *payer {
	p, _ := w.payers.Load(id)
	return p.(*payer)
}

func (w *withPayers) Advance(ctx context.Context, op bank.Operation) (bank.State, error) {
	return w.asPayer(ctx, op, func(ctx context.Context, op bank.Operation) (bank.State, error) {
		state, err := w.Bank.Advance(ctx, op)
		if err != nil || op.Kind != bank.Deposit || state != bank.Waiting || w.payer(op.PlayerID).paid[op.ID] {
			return state, err
		}
		p := w.payer(op.PlayerID)
		payment, err := w.Payment(ctx, op)
		if errors.Is(err, bank.ErrNotReady) {
			return state, nil
		}
		p.short[op.ID] = w.token.Balance(p.Address) < op.Amount*chip
		if err != nil || w.token.Pay(p.Wallet, payment) != nil {
			return w.Bank.Cancel(ctx, op)
		}
		p.paid[op.ID] = true
		return w.Bank.Advance(ctx, op)
	})
}

func (w *withPayers) Status(ctx context.Context, op bank.Operation) (bank.State, error) {
	return w.asPayer(ctx, op, w.Bank.Status)
}

func (w *withPayers) Cancel(ctx context.Context, op bank.Operation) (bank.State, error) {
	return w.asPayer(ctx, op, w.Bank.Cancel)
}

func (w *withPayers) asPayer(ctx context.Context, op bank.Operation, ask call) (bank.State, error) {
	if op.Kind != bank.Deposit {
		return ask(ctx, op)
	}
	p := w.payer(op.PlayerID)
	p.Lock()
	defer p.Unlock()
	state, err := ask(ctx, op)
	if state == bank.Cancelled && p.short[op.ID] {
		state = bank.Short
	}
	return state, err
}
