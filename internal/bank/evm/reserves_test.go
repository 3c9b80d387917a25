package evm_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
)

// reserve reads the bank's only vault.
func (w *world) reserve(debts ...bank.Debt) bank.Reserve {
	w.t.Helper()
	reserves, err := w.bank.Reserves(w.ctx, debts)
	require.NoError(w.t, err)
	require.Len(w.t, reserves, 1)
	return reserves[0]
}

func (w *world) inChips(amounts ...*big.Int) (chips []int64) {
	w.t.Helper()
	for _, units := range amounts {
		chips = append(chips, w.chips(units, nil))
	}
	return chips
}

func TestReservesSetWhatIsOwedAgainstTheTokens(t *testing.T) {
	w := newWorld(t, localchain.Options{})
	loser := w.newOpponent(100)
	w.fund(500)
	w.play(t, w.table, loser, 7)
	w.settle(w.op(bank.SetAside, 30), bank.Final)
	require.NoError(t, w.chain.Claim(w.ctx, w.wallet(w.player)))
	w.settle(w.op(bank.SetAside, 20), bank.Final)
	w.pay(11)
	hold := w.op(bank.Hold, 200)
	w.settle(hold, bank.Final)
	require.NoError(t, w.chain.Mint(w.ctx, w.chain.Vault, bank.Units(1000, unitsPerChip)))
	pool := bank.Debt{Kind: bank.PoolDebt, TableID: w.table}
	claim := bank.Debt{Kind: bank.ClaimDebt, TableID: w.table, PlayerID: w.player}
	held := bank.Debt{Kind: bank.HoldDebt, TableID: w.table, HoldID: hold.ID}

	r := w.reserve(pool, claim, held)

	require.NoError(t, r.Unchecked)
	require.Equal(t, []int64{343, 7, 20, 200, 11}, w.inChips(r.Owed.Pools, r.Owed.Rake, r.Owed.Claims, r.Owed.Holds, r.Owed.Waiting))
	require.Equal(t, []int64{1581}, w.inChips(r.Tokens))
	// The books still have the claim of 30 that the player took, so its counter does too.
	require.Equal(t, []int64{350, 50, 200}, w.inChips(r.Counters[pool], r.Counters[claim], r.Counters[held]))
	require.Equal(t, []any{w.chain.Vault, w.height(), true, ""}, []any{r.Address, r.Block, r.Current, r.Immovable})
	require.Equal(t, []any{2, w.chain.Owner.Address(), w.chain.Operator}, []any{r.Terms.Version, r.Terms.Owner, r.Terms.Operator})
}

func TestNobodyIsInvitedToAVaultThatCannotPay(t *testing.T) {
	for name, tether := range map[string]bool{"USDC": false, "USDT": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, localchain.Options{Tether: tether})
			requireStopped := func(cause string) {
				t.Helper()
				_, err := w.bank.Payment(w.ctx, w.op(bank.Deposit, 1))
				require.ErrorIs(t, err, bank.ErrDepositsStopped)
				require.ErrorContains(t, err, cause)
			}
			blockVault := func(blocked bool) error { return w.chain.SetBlocked(w.ctx, w.chain.Vault, blocked) }
			pauseToken := func(paused bool) error { return w.chain.SetTokenPaused(w.ctx, paused) }
			pauseVault := func(paused bool) error { return w.chain.SetVaultPaused(w.ctx, paused) }

			// It has nothing yet, so its first payer would be the one to lose.
			require.NoError(t, blockVault(true))
			requireStopped("blocked the vault")
			require.NoError(t, blockVault(false))
			w.fund(100)

			for cause, set := range map[string]func(bool) error{"blocked the vault": blockVault, "paused the token": pauseToken, "owner has paused": pauseVault} {
				require.NoError(t, set(true))
				require.Contains(t, w.reserve().Immovable, cause)
				requireStopped(cause)
				require.NoError(t, set(false))
			}

			require.NoError(t, w.chain.Destroy(w.ctx, w.chain.Vault, big.NewInt(1)))
			require.True(t, w.reserve().IsShort())
			requireStopped("but holds")
			require.NoError(t, w.chain.Mint(w.ctx, w.chain.Vault, big.NewInt(1)))

			// A payee who is blocked is no trouble of the vault's.
			require.NoError(t, w.chain.SetBlocked(w.ctx, w.chain.Operator, true))
			require.Empty(t, w.reserve().Immovable)
			w.fund(1)
		})
	}
}

func TestANodeThatCannotTryATransferProvesNothing(t *testing.T) {
	const transferSelector = "0xa9059cbb"
	w := newWorld(t, localchain.Options{})
	w.fund(100)
	w.behind(func(r *request, forward func() (any, error)) (any, error) {
		if r.Method == "eth_call" && strings.HasPrefix(r.Params[0].(map[string]any)["data"].(string), transferSelector) {
			return nil, errors.New("missing trie node")
		}
		return forward()
	})

	require.ErrorContains(t, w.reserve().Unchecked, "missing trie node")
	_, err := w.bank.Payment(w.ctx, w.op(bank.Deposit, 1))
	require.ErrorContains(t, err, "missing trie node")
	require.NotErrorIs(t, err, bank.ErrDepositsStopped)
}

// A node that is mining can answer one call from the next block's state. The trial transfer is of the
// vault's whole balance, so it then fails.
func TestAPaymentThatIsMinedDuringAReadingDoesNotMakeTheTokensImmovable(t *testing.T) {
	const transfer, balanceOf = "0xa9059cbb", "0x70a08231"
	for name, early := range map[string]string{"the trial sees a cash-out": transfer, "the balance sees a deposit": balanceOf} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, localchain.Options{})
			w.fund(100)
			mined := false
			w.behind(func(r *request, forward func() (any, error)) (any, error) {
				if mined || r.Method != "eth_call" || !strings.HasPrefix(r.Params[0].(map[string]any)["data"].(string), early) {
					return forward()
				}
				mined = true
				var err error
				if early == transfer {
					err = w.chain.Destroy(w.ctx, w.chain.Vault, bank.Units(10, unitsPerChip))
				} else {
					err = w.chain.Mint(w.ctx, w.chain.Vault, bank.Units(10, unitsPerChip))
				}
				if err != nil {
					return nil, err
				}
				r.Params[1] = "latest"
				return forward()
			})

			reserve := w.reserve()

			require.True(t, mined)
			require.NoError(t, reserve.Unchecked)
			require.Empty(t, reserve.Immovable)
		})
	}
}
