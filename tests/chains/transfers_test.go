package chains_test

import (
	"math/big"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
	"github.com/pitboss-poker/pitboss/workflows"
)

// returnedTransfer has a player with no unpaid claim send tokens to a payment's EVM vault with a plain transfer.
func returnedTransfer(c casino, p player, payment protocol.Payment) {
	payment.Calls = []protocol.EVMCall{localchain.Transfer(payment.Token, payment.Destination, big.NewInt(250*chip))}
	require.NoError(c.t, p.wallet.Pay(c.t.Context(), payment))
	p.requireWallet(rich - 250)
	harness.Eventually(c.t, "the transfer's claim", func() bool { return c.sweep(workflows.LatePayments)[bank.EVM] == 1 })

	unpaid := func() []protocol.Claim {
		return slices.DeleteFunc(p.Claims(), func(claim protocol.Claim) bool { return claim.Status == protocol.ClaimPaid })
	}
	claims := unpaid()
	require.Len(c.t, claims, 1)
	require.Equal(c.t, []any{"late_payment", int64(250)}, []any{claims[0].Source, claims[0].Amount})
	c.RequireCleanAudit()
	c.redeem(p, claims[0])
	harness.Eventually(c.t, "the claim to be paid", func() bool { return len(unpaid()) == 0 })
	p.requireWallet(rich)
}
