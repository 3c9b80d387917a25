// Package chains_test runs the real gateway and worker against each chain: anvil as its own process,
// and litesvm behind its JSON-RPC shim.
package chains_test

import (
	"context"
	"flag"
	"math/big"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/internal/bank/solana/solanatest"
	"github.com/pitboss-poker/pitboss/internal/demo"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) {
	testing.Init()
	// These tests mostly wait for retries, so they need not take turns at the cores.
	_ = flag.Set("test.parallel", "6") // A -parallel that is given is parsed later, and wins.
	harness.Main(m)
}

// chain is what the tests need of either one. Amounts are in the token's units.
type chain interface {
	name() string
	url() string
	// settings give a worker the chain, by way of that URL.
	settings(url string) []string
	newWallet(t *testing.T, units int64) demo.Wallet
	// house is what the house has been paid, or can claim.
	house(t *testing.T) int64
	setBlocked(t *testing.T, address string, blocked bool)
	// donate sends tokens to a vault with no reference.
	donate(t *testing.T, vault string, units int64)
	// reset replaces the chain with a new one, on which the same settings work.
	reset(t *testing.T)
}

func onEachChain(t *testing.T, test func(*testing.T, chain)) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) chain{bank.EVM: startEVM, bank.Solana: startSolana} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, start(t))
		})
	}
}

type evmChain struct{ *localchain.Chain }

func startEVM(t *testing.T) chain {
	// Another first block than that of its replacement, however soon that comes.
	started, err := localchain.Start(t.Context(), localchain.Options{Flags: []string{"--timestamp", "1700000000"}})
	require.NoError(t, err)
	c := &evmChain{started}
	t.Cleanup(func() { c.Stop() })
	return c
}

func (*evmChain) name() string { return bank.EVM }

func (c *evmChain) url() string { return c.URL }

func (c *evmChain) settings(url string) []string { return append(c.Settings(), "PITBOSS_EVM_URL="+url) }

func (c *evmChain) newWallet(t *testing.T, units int64) demo.Wallet {
	wallet, err := c.NewWallet(t.Context(), big.NewInt(units))
	require.NoError(t, err)
	return wallet
}

func (c *evmChain) house(t *testing.T) int64 {
	units, err := c.Claimable(t.Context(), c.Owner.Address())
	require.NoError(t, err)
	return units.Int64()
}

func (c *evmChain) setBlocked(t *testing.T, address string, blocked bool) {
	require.NoError(t, c.SetBlocked(t.Context(), address, blocked))
}

func (c *evmChain) donate(t *testing.T, vault string, units int64) {
	require.NoError(t, c.Mint(t.Context(), vault, big.NewInt(units)))
}

func (c *evmChain) reset(t *testing.T) {
	c.Stop()
	started, err := localchain.Start(t.Context(), localchain.Options{})
	require.NoError(t, err)
	c.Chain = started
}

type solanaChain struct {
	*solanatest.Chain
	token           *solanatest.Token
	operator, owner solanatest.Wallet
}

func startSolana(t *testing.T) chain {
	c := solanatest.Start(t)
	return solanaChain{c, c.NewToken(t), c.NewWallet(), c.NewWallet()}
}

func (solanaChain) name() string { return bank.Solana }

func (c solanaChain) url() string { return c.URL }

func (c solanaChain) settings(url string) []string {
	return []string{"PITBOSS_SOLANA_URL=" + url, "PITBOSS_SOLANA_KEY=" + c.operator.Key, "PITBOSS_SOLANA_MINT=" + c.token.Mint, "PITBOSS_SOLANA_HOUSE=" + c.owner.Address}
}

func (c solanaChain) newWallet(t *testing.T, units int64) demo.Wallet {
	wallet := solanaWallet{c.NewWallet(), c.token}
	c.token.Fund(t, wallet.Address(), units)
	return wallet
}

func (c solanaChain) house(*testing.T) int64 { return c.token.Balance(c.owner.Address) }

func (c solanaChain) setBlocked(t *testing.T, address string, blocked bool) {
	c.token.SetFrozen(t, address, blocked)
}

func (c solanaChain) donate(t *testing.T, vault string, units int64) {
	gift := protocol.Payment{Token: c.token.Mint, Decimals: solanatest.Decimals, Destination: vault, Units: strconv.FormatInt(units, 10), Reference: "a gift"}
	require.NoError(t, c.newWallet(t, units).Pay(t.Context(), gift))
	c.Finalize()
}

func (c solanaChain) reset(t *testing.T) {
	c.Reset()
	c.token.Create(t)
	c.SetLamports(c.operator.Address, solanatest.PlentyOfLamports)
}

type solanaWallet struct {
	keys  solanatest.Wallet
	token *solanatest.Token
}

func (w solanaWallet) Address() string { return w.keys.Address }

func (w solanaWallet) Sign(message string) (string, error) { return w.keys.Sign(message), nil }

func (w solanaWallet) Pay(_ context.Context, payment protocol.Payment) error {
	return w.token.Pay(w.keys, payment)
}

func (w solanaWallet) Balance(context.Context) (int64, error) {
	return w.token.Balance(w.keys.Address), nil
}
