package evm_test

import (
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/protocol"
)

func (w *world) takeBack(deposit bank.Operation) {
	data := contracts.NewVault().PackTakeBack(uuid.MustParse(deposit.ID))
	require.NoError(w.t, w.wallet(w.player).Send(w.ctx, protocol.EVMCall{To: w.chain.Vault, Data: hexutil.Encode(data)}))
}

func (w *world) unconcludedInvitations() int {
	count, err := pgx.CollectOneRow(w.sql("SELECT count(*) FROM evm_invitations WHERE NOT concluded"), pgx.RowTo[int])
	require.NoError(w.t, err)
	return count
}

func TestAnInvitationEndsSoonAfterItsIntent(t *testing.T) {
	w := newWorld(t, localchain.Options{})
	w.fund(1)
	invite := func() (bank.Operation, protocol.Payment) {
		deposit := w.op(bank.Deposit, 10)
		deposit.Deadline = time.Now().Add(20 * time.Minute)
		return deposit, w.payment(deposit)
	}
	unseen, unseenPayment := invite()
	late, latePayment := invite()
	unpaid, unpaidPayment := invite()

	require.NoError(t, w.chain.MoveTime(w.ctx, 19*time.Minute))
	w.is(bank.Cancelled)(w.bank.Cancel(w.ctx, late))
	w.is(bank.Cancelled)(w.bank.Cancel(w.ctx, unpaid))
	require.Empty(t, w.latePayments())
	require.Equal(t, 3, w.unconcludedInvitations())
	require.NoError(t, w.wallet(w.player).Pay(w.ctx, unseenPayment))
	require.NoError(t, w.wallet(w.player).Pay(w.ctx, latePayment))
	require.NoError(t, w.chain.MoveTime(w.ctx, 4*time.Minute))
	require.ErrorContains(t, w.wallet(w.player).Pay(w.ctx, unpaidPayment), "InvitationExpired")

	// No worker runs for an hour, and the player takes both payments back.
	require.NoError(t, w.chain.MoveTime(w.ctx, time.Hour))
	w.takeBack(unseen)
	w.takeBack(late)
	w.is(bank.Waiting)(w.bank.Advance(w.ctx, unseen))
	w.is(bank.Cancelled)(w.bank.Cancel(w.ctx, unseen))
	require.Empty(t, w.latePayments())
	require.Zero(t, w.unconcludedInvitations())
	require.Equal(t, [2]int64{1, bankroll - 1}, [2]int64{w.read().Pool, w.balance(w.player)})
}

func TestAPaymentOnOtherTermsIsNeverCredited(t *testing.T) {
	w := newWorld(t, localchain.Options{})
	log := w.keepLog()
	other := w.newPlayer(t)
	for _, forge := range []func(*bank.Operation){
		func(op *bank.Operation) { op.Amount = 1 },
		func(op *bank.Operation) { op.PlayerID = other },
		func(op *bank.Operation) { op.TableID = w.newTable(t) },
	} {
		// The bank signs whatever terms it is given, as a thief with its key could.
		deposit := w.op(bank.Deposit, 100)
		w.payment(deposit)
		forged := deposit
		forge(&forged)
		require.NoError(t, w.wallet(forged.PlayerID).Pay(w.ctx, w.payment(forged)))
		w.settle(deposit, bank.Refused)
	}
	require.Contains(t, log.String(), "alarm=forged_invitation")
	require.Empty(t, w.latePayments())
	require.Zero(t, w.mined())
}

func TestAnAllowanceThatWasLeftOverBlocksNoDepositOfTether(t *testing.T) {
	w := newWorld(t, localchain.Options{Tether: true})
	for _, next := range []struct{ amount, calls int64 }{{50, 1}, {51, 3}} {
		unfinished := w.payment(w.op(bank.Deposit, 50))
		require.Len(t, unfinished.Calls, 2)
		require.NoError(t, w.wallet(w.player).Send(w.ctx, unfinished.Calls[0]))

		deposit := w.op(bank.Deposit, next.amount)
		payment := w.payment(deposit)
		require.Len(t, payment.Calls, int(next.calls))
		require.NoError(t, w.wallet(w.player).Pay(w.ctx, payment))
		w.settle(deposit, bank.Final)
	}
}
