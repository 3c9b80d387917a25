package release_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/internal/bank/solana/solanatest"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

const houseBank = "house"

// unitsPerChip is that of every recorded table that holds tokens.
const unitsPerChip = 10_000

type solanaSettings struct {
	OperatorKey string `json:"operator_key"`
	Mint        string `json:"mint"`
	House       string `json:"house"`
}

// chains are the anvil of a pitboss-dev --chain evm, and a Solana cluster.
type chains struct {
	t      *testing.T
	evm    *localchain.Chain
	solana *solanatest.Chain
	token  *solanatest.Token
	keys   solanaSettings
}

func attachEVM(t *testing.T, dir string) *localchain.Chain {
	t.Helper()
	chain, err := localchain.Attach(t.Context(), harness.ReadEnvFile(dir)["PITBOSS_EVM_URL"], localchain.ChainID, localchain.AnvilFaucet)
	require.NoError(t, err)
	return chain
}

// settings give a worker both chains.
func (c chains) settings() []string {
	return append(c.evm.Settings(),
		"PITBOSS_SOLANA_URL="+c.solana.URL,
		"PITBOSS_SOLANA_KEY="+c.keys.OperatorKey,
		"PITBOSS_SOLANA_MINT="+c.keys.Mint,
		"PITBOSS_SOLANA_HOUSE="+c.keys.House,
	)
}

// units is what an address holds.
func (c chains) units(bankName, address string) int64 {
	c.t.Helper()
	if bankName == bank.Solana {
		return c.token.Balance(address)
	}
	units, err := c.evm.Balance(c.t.Context(), address)
	require.NoError(c.t, err)
	return units.Int64()
}

type wallet struct {
	address string
	sign    func(message string) (string, error)
	pay     func(protocol.Payment) error
}

func (c chains) newWallet(bankName string, units int64) wallet {
	c.t.Helper()
	if bankName == bank.Solana {
		keys := c.solana.NewWallet()
		c.token.Fund(c.t, keys.Address, units)
		return wallet{
			address: keys.Address,
			sign:    func(message string) (string, error) { return keys.Sign(message), nil },
			pay:     func(payment protocol.Payment) error { return c.token.Pay(keys, payment) },
		}
	}
	account, err := c.evm.NewWallet(c.t.Context(), big.NewInt(units))
	require.NoError(c.t, err)
	return wallet{
		address: account.Address(),
		sign:    account.Sign,
		pay:     func(payment protocol.Payment) error { return account.Pay(c.t.Context(), payment) },
	}
}
