package solana_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/solana"
)

func TestDeposits(t *testing.T) {
	scenarios(t, map[string]func(*rig){
		"one is credited at finality, and a fork before that undoes it": creditedAtFinality,
		"a wallet signs a draft, which is fresh and is paid once":       draftIsSigned,
		"the commitment is a setting":                                   creditedWhenConfirmed,
		"late, repeated and wrong payments become claims":               latePaymentsBecomeClaims,
		"workers that read a long history count each payment once":      historyIsReadOnce,
		"a payment to an escaped table is a claim, and then refused":    escapedVaultIsClosed,
	})
}

func creditedAtFinality(r *rig) {
	_, err := r.bank.Payment(r.ctx, r.op(bank.Deposit, r.alice, 100))
	require.ErrorIs(r.t, err, bank.ErrNotReady, "the vault is not confirmed yet")
	op, payment := r.invoice(r.alice, 100)
	require.Equal(r.t, []string{r.alice.Address, "100000", "pitboss:" + op.ID}, []string{payment.From, payment.Units, payment.Reference})
	r.chain.Finalize()
	r.says(bank.Waiting, r.bank.Advance, op)

	require.NoError(r.t, r.token.Pay(r.alice.Wallet, payment))
	r.says(bank.Pending, r.bank.Advance, op)
	r.says(bank.Pending, r.bank.Cancel, op)
	r.poolIs(0)

	r.chain.Fork()
	r.chain.Finalize()
	r.says(bank.Waiting, r.bank.Advance, op)
	r.poolIs(0)
	r.walletIs(r.alice, rich)

	require.NoError(r.t, r.token.Pay(r.alice.Wallet, payment))
	r.chain.Finalize()
	r.says(bank.Final, r.bank.Cancel, op)
	r.poolIs(100)
	again, err := r.worker(nil).Payment(r.ctx, op)
	require.NoError(r.t, err)
	require.Equal(r.t, payment, again)
}

func draftIsSigned(r *rig) {
	tooLarge, _ := r.invoice(r.alice, rich+1)
	_, err := r.bank.DraftDeposit(r.ctx, tooLarge)
	require.ErrorIs(r.t, err, bank.ErrTooFewTokens)

	op, _ := r.invoice(r.alice, 100)
	stale, err := r.bank.DraftDeposit(r.ctx, op)
	require.NoError(r.t, err)
	r.chain.ExpireBlockhashes()
	_, err = r.chain.SignAndSend(r.alice.Wallet, stale)
	require.ErrorContains(r.t, err, "BlockhashNotFound")

	fresh, err := r.bank.DraftDeposit(r.ctx, op)
	require.NoError(r.t, err)
	_, err = r.chain.SignAndSend(r.alice.Wallet, fresh)
	require.NoError(r.t, err)
	_, err = r.bank.DraftDeposit(r.ctx, op)
	require.ErrorIs(r.t, err, bank.ErrPaid)
	r.carryOut(op)
	r.poolIs(100)
	r.walletIs(r.alice, rich-100)
}

func creditedWhenConfirmed(r *rig) {
	op, payment := r.invoice(r.alice, 100)
	require.NoError(r.t, r.token.Pay(r.alice.Wallet, payment))
	r.says(bank.Pending, r.bank.Advance, op)
	r.bank = r.worker(func(c *solana.Config) { c.Commitment = solana.Confirmed })
	r.says(bank.Final, r.bank.Advance, op)
	r.poolIs(100)
}

func latePaymentsBecomeClaims(r *rig) {
	bob := r.newPlayer()
	expired, expiredPayment := r.invoice(r.alice, 10)
	paid, payment := r.invoice(r.alice, 20)
	unpaid, unpaidPayment := r.invoice(r.alice, 40)
	vault := payment.Destination
	r.says(bank.Cancelled, r.bank.Cancel, expired)

	r.send(r.alice.Wallet, vault, 10*chip, expiredPayment.Reference)
	r.send(r.alice.Wallet, vault, 20*chip, "for the table", " "+payment.Reference+"\n")
	r.send(r.alice.Wallet, vault, 20*chip, payment.Reference)
	r.send(r.alice.Wallet, vault, 40*chip+1, unpaidPayment.Reference)
	r.send(r.alice.Wallet, vault, chip-1, unpaidPayment.Reference)
	r.send(bob.Wallet, vault, 40*chip, unpaidPayment.Reference)

	r.says(bank.Cancelled, r.bank.Advance, expired)
	r.says(bank.Final, r.bank.Advance, paid)
	r.says(bank.Waiting, r.bank.Advance, unpaid)
	r.poolIs(20)
	_, err := r.bank.LatePayments(r.ctx)
	require.NoError(r.t, err)
	r.poolIs(20)

	var amounts []int64
	late := r.sweep()
	for _, p := range late {
		require.Equal(r.t, []string{r.alice.id, r.alice.Address}, []string{p.PlayerID, p.Wallet})
		amounts = append(amounts, p.Amount)
	}
	require.ElementsMatch(r.t, []int64{10, 20, 40}, amounts)
	for range 2 {
		require.NoError(r.t, r.bank.Acknowledge(r.ctx, late[0].ID))
	}
	require.ElementsMatch(r.t, late[1:], r.sweep())
	r.poolIs(20)
	r.redeem(r.alice, 70)
	r.walletIs(r.alice, rich-20-1)
	require.EqualValues(r.t, (20+1+40)*chip, r.token.BalanceAt(vault))
}

func historyIsReadOnce(r *rig) {
	r.chain.SetPageSize(3)
	var ops []bank.Operation
	for chips := range int64(5) {
		op, payment := r.invoice(r.alice, chips+1)
		for range 2 {
			require.NoError(r.t, r.token.Pay(r.alice.Wallet, payment))
		}
		ops = append(ops, op)
	}
	r.chain.Finalize()

	var workers errgroup.Group
	readings := make([]bank.Reading, 4)
	for i := range readings {
		worker := r.worker(nil)
		workers.Go(func() (err error) {
			for err = bank.ErrNotReady; errors.Is(err, bank.ErrNotReady); {
				readings[i], err = worker.Read(r.ctx, r.table, ops)
			}
			return err
		})
	}
	require.NoError(r.t, workers.Wait())
	require.Equal(r.t, slices.Repeat([]bank.Reading{{Pool: 15, Included: slices.Repeat([]bool{true}, 5)}}, 4), readings)
	require.Len(r.t, r.sweep(), 5)
	r.redeem(r.alice, 15)
}

func escapedVaultIsClosed(r *rig) {
	vault := r.deposit(r.alice, 50)
	op, payment := r.invoice(r.alice, 30)
	escape := r.op(bank.Escape, player{}, 50)
	escape.Shares = []bank.Share{{PlayerID: r.alice.id, Amount: 50}}
	r.carryOut(escape)
	r.sweep()
	require.True(r.t, r.chain.Exists(vault), "a deposit may still be paid")

	r.says(bank.Cancelled, r.bank.Cancel, op)
	r.send(r.alice.Wallet, vault, 30*chip, payment.Reference)
	require.Len(r.t, r.sweep(), 1)
	require.False(r.t, r.chain.Exists(vault))

	require.Error(r.t, r.token.Pay(r.alice.Wallet, payment))
	r.chain.Finalize()
	r.redeem(r.alice, 80)
	r.walletIs(r.alice, rich)
}
