package evm_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts/vaultv1"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/protocol"
)

func (w *world) setBlocked(playerID string, blocked bool) {
	require.NoError(w.t, w.chain.SetBlocked(w.ctx, w.wallet(playerID).Address(), blocked))
}

func (w *world) escape(shares ...bank.Share) bank.Operation {
	op := bank.Operation{Kind: bank.Escape, ID: uuid.NewString(), TableID: w.table, Shares: shares}
	for _, share := range shares {
		op.Amount += share.Amount
	}
	return op
}

func TestABlockedPayeeBlocksNobodyElse(t *testing.T) {
	blockedPayee(t, newWorld(t, localchain.Options{}))
}

func blockedPayee(t *testing.T, w *world) {
	other := w.newPlayer(t)
	w.fund(100)
	w.setBlocked(w.player, true)

	cashOut := w.op(bank.CashOut, 10)
	w.settle(cashOut, bank.Refused)
	cashOut.Kind = bank.SetAside
	w.settle(cashOut, bank.Final)
	w.settle(w.escape(bank.Share{PlayerID: w.player, Amount: 20}, bank.Share{PlayerID: other, Amount: 70}), bank.Final)
	refused, theirs := w.op(bank.PayClaim, 30), w.op(bank.PayClaim, 70)
	theirs.PlayerID = other
	w.settle(refused, bank.Refused)
	w.settle(theirs, bank.Final)
	require.EqualValues(t, bankroll+70, w.balance(other))

	w.setBlocked(w.player, false)
	w.settle(refused, bank.Refused)
	w.settle(w.op(bank.PayClaim, 30), bank.Final)
	require.EqualValues(t, bankroll-70, w.balance(w.player))
}

func TestAPayeeWhoIsBlockedAfterSigningIsRefusedOnlyAtFinality(t *testing.T) {
	w := newWorld(t, localchain.Options{})
	w.fund(100)
	cashOut := w.op(bank.CashOut, 10)
	w.signOnly(cashOut)
	w.setBlocked(w.player, true)
	w.config.Finality = "3"
	w.restart()

	w.is(bank.Pending)(w.bank.Advance(w.ctx, cashOut))
	w.awaitMined(cashOut)
	w.is(bank.Pending)(w.bank.Cancel(w.ctx, cashOut))
	w.mine(3)
	w.is(bank.Waiting)(w.bank.Status(w.ctx, cashOut))
	w.is(bank.Refused)(w.bank.Advance(w.ctx, cashOut))
	require.EqualValues(t, 100, w.read().Pool)
}

func TestAClaimThatItsOwnerTookIsNotPaidAgain(t *testing.T) {
	w := newWorld(t, localchain.Options{})
	w.fund(100)
	w.settle(w.op(bank.SetAside, 60), bank.Final)
	require.NoError(t, w.chain.Claim(w.ctx, w.wallet(w.player)))
	w.settle(w.op(bank.PayClaim, 60), bank.Final)
	require.EqualValues(t, bankroll-40, w.balance(w.player))
}

func (w *world) rakeHand(amount int64) {
	w.exec("INSERT INTO house_rows (hand_id, table_id, amount) VALUES (gen_random_uuid(), $1, $2)", w.table, amount)
}

// counters has the vault's pool, settled rake and unseated money for the table, and its accumulated rake.
func (w *world) counters() [4]int64 {
	vault := vaultv1.NewVaultV1()
	call := func(data []byte) (answer hexutil.Bytes) {
		w.anvil(&answer, "eth_call", protocol.EVMCall{To: w.chain.Vault, Data: hexutil.Encode(data)}, "latest")
		return answer
	}
	table, err := vault.UnpackTables(call(vault.PackTables(uuid.MustParse(w.table))))
	accumulated := new(big.Int).SetBytes(call(vault.PackAccumulatedRake()))
	return [4]int64{w.chips(table.Pool, err), w.chips(table.SettledRake, err), w.chips(table.Unseated, err), w.chips(accumulated, err)}
}

func TestTheBooksRakeIsSettledAndStaysInThePoolCounter(t *testing.T) {
	w := newWorld(t, localchain.Options{})
	w.fund(100)
	w.rakeHand(3)
	w.settle(w.op(bank.CashOut, 40), bank.Final)
	require.Equal(t, [4]int64{60, 3, 0, 3}, w.counters())

	w.rakeHand(2)
	_, err := w.bank.Advance(w.ctx, w.escape(bank.Share{PlayerID: w.player, Amount: 56}))
	require.ErrorContains(t, err, "WrongSplit")

	// A deposit lands between the signing of the escape and its turn.
	orphan, escape := w.pay(10), w.escape(bank.Share{PlayerID: w.player, Amount: 55})
	w.signOnly(orphan)
	w.signOnly(escape)
	w.settle(escape, bank.Final)
	require.Len(t, w.nonces(escape), 2)
	require.Equal(t, [4]int64{5, 5, 10, 5}, w.counters())
	require.EqualValues(t, 15, w.read().Pool)

	orphan.Kind = bank.SetAside
	w.settle(orphan, bank.Final)
	w.settle(w.op(bank.CollectRake, 5), bank.Final)
	require.Equal(t, [4]int64{5, 5, 0, 0}, w.counters())
	require.Zero(t, w.read().Pool)
	require.NoError(t, w.chain.Claim(w.ctx, w.chain.Owner))
	require.EqualValues(t, 5, w.chips(w.chain.Balance(w.ctx, w.chain.Owner.Address())))
}
