package localchain

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/pitboss-poker/pitboss/internal/bank/evm"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts/vaultv1"
	"github.com/pitboss-poker/pitboss/protocol"
)

// gasMoney is a million ether.
const gasMoney = "0xd3c21bcecceda1000000"

var (
	tokenABI = contracts.NewTestToken()
	vaultABI = vaultv1.NewVaultV1()
)

// Chain is a local chain that mines each transaction at once.
type Chain struct {
	URL, Token, Vault string
	// Owner has deployed both contracts, and owns the vault.
	Owner *evm.Account

	id          int64
	operatorKey string
	client      *rpc.Client
	giveEther   Faucet
	stop        func()
}

// Faucet gives an address plenty of ether.
type Faucet func(ctx context.Context, c *Chain, address string) error

// Start starts anvil, and deploys the token and the vault unless the state file has them. They have
// the same addresses and the same keys on every local chain.
func Start(ctx context.Context, options Options) (*Chain, error) {
	process, err := startAnvil(ctx, options)
	if err != nil {
		return nil, err
	}
	c, err := Attach(ctx, process.url, ChainID, func(ctx context.Context, c *Chain, address string) error {
		return c.Call(ctx, nil, "anvil_setBalance", address, gasMoney)
	})
	if err != nil {
		process.stop()
		return nil, err
	}
	c.stop = process.stop
	return c, nil
}

// Attach is [Start] for a local node that the caller runs.
func Attach(ctx context.Context, url string, id int64, faucet Faucet) (c *Chain, err error) {
	c = &Chain{URL: url, id: id, operatorKey: KeyOf("operator"), giveEther: faucet, stop: func() {}}
	if c.client, err = rpc.Dial(c.URL); err == nil {
		err = c.deploy(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("set up the local chain: %w", err)
	}
	return c, nil
}

func (c *Chain) deploy(ctx context.Context) (err error) {
	if c.Owner, err = c.Account(ctx, KeyOf("owner")); err != nil {
		return err
	}
	operator, err := c.Account(ctx, c.operatorKey)
	if err != nil {
		return err
	}
	owner := common.HexToAddress(c.Owner.Address())
	c.Token, c.Vault = crypto.CreateAddress(owner, 0).Hex(), crypto.CreateAddress(owner, 1).Hex()
	var deployed hexutil.Uint64
	if err := c.Call(ctx, &deployed, "eth_getTransactionCount", owner, "latest"); err != nil {
		return err
	}
	if deployed < 1 {
		if _, err := c.Owner.Create(ctx, common.FromHex(contracts.TestTokenMetaData.Bin)); err != nil {
			return err
		}
	}
	if deployed < 2 {
		arguments := vaultABI.PackConstructor(common.HexToAddress(c.Token), owner, common.HexToAddress(operator.Address()))
		_, err = c.Owner.Create(ctx, append(common.FromHex(vaultv1.VaultV1MetaData.Bin), arguments...))
	}
	return err
}

// Stop returns once anvil has saved its state and exited. It can be repeated.
func (c *Chain) Stop() { c.stop() }

// Config is the settings of a bank for which every block is final at once.
func (c *Chain) Config() evm.Config {
	return evm.Config{URL: c.URL, ChainID: c.id, Vault: c.Vault, Key: c.operatorKey, Finality: "0"}
}

// Settings is [Chain.Config] as the variables of a worker.
func (c *Chain) Settings() []string {
	return []string{
		"PITBOSS_EVM_URL=" + c.URL, fmt.Sprint("PITBOSS_EVM_CHAIN_ID=", c.id), "PITBOSS_EVM_VAULT=" + c.Vault,
		"PITBOSS_EVM_KEY=" + c.operatorKey, "PITBOSS_EVM_FINALITY=0", "PITBOSS_EVM_MAX_HEAD_AGE=0s",
	}
}

// KeyOf is a private key that anyone who knows the name can work out.
func KeyOf(name string) string {
	return hex.EncodeToString(crypto.Keccak256([]byte("pitboss local chain: " + name)))
}

// Account returns a key's account, with plenty of ether for gas.
func (c *Chain) Account(ctx context.Context, key string) (*evm.Account, error) {
	account, err := evm.NewAccount(c.URL, key)
	if err != nil {
		return nil, err
	}
	return account, c.giveEther(ctx, c, account.Address())
}

// Wallet is a player's account.
type Wallet struct {
	*evm.Account
	chain *Chain
}

// NewWallet returns a new account with ether, and that many of the token's smallest units.
func (c *Chain) NewWallet(ctx context.Context, units *big.Int) (Wallet, error) {
	account, err := c.Account(ctx, KeyOf(rand.Text()))
	if err != nil {
		return Wallet{}, err
	}
	return Wallet{account, c}, c.Mint(ctx, account.Address(), units)
}

// Balance is the units that it holds, if they fit.
func (w Wallet) Balance(ctx context.Context) (int64, error) {
	units, err := w.chain.Balance(ctx, w.Address())
	if err == nil && !units.IsInt64() {
		err = fmt.Errorf("%s holds %s units, which 64 bits cannot", w.Address(), units)
	}
	return units.Int64(), err
}

// Mint gives an address tokens.
func (c *Chain) Mint(ctx context.Context, address string, units *big.Int) error {
	return c.Owner.Send(ctx, callOf(c.Token, tokenABI.PackMint(common.HexToAddress(address), units)))
}

// SetBlocked puts an address on the token's blocklist, or takes it off.
func (c *Chain) SetBlocked(ctx context.Context, address string, blocked bool) error {
	return c.Owner.Send(ctx, callOf(c.Token, tokenABI.PackSetBlocked(common.HexToAddress(address), blocked)))
}

// Claim has an account take what it can claim from the vault by itself. The owner's is the rake.
func (c *Chain) Claim(ctx context.Context, account *evm.Account) error {
	return account.Send(ctx, callOf(c.Vault, vaultABI.PackClaim()))
}

// Balance is the tokens that an address holds.
func (c *Chain) Balance(ctx context.Context, address string) (*big.Int, error) {
	return c.number(ctx, callOf(c.Token, tokenABI.PackBalanceOf(common.HexToAddress(address))))
}

// Claimable is the tokens that an address can claim from the vault.
func (c *Chain) Claimable(ctx context.Context, address string) (*big.Int, error) {
	return c.number(ctx, callOf(c.Vault, vaultABI.PackClaimable(common.HexToAddress(address))))
}

// Call makes any JSON-RPC request, such as anvil_mine. The result may be nil.
func (c *Chain) Call(ctx context.Context, result any, method string, args ...any) error {
	return c.client.CallContext(ctx, result, method, args...)
}

func (c *Chain) number(ctx context.Context, call protocol.EVMCall) (*big.Int, error) {
	var word hexutil.Bytes
	err := c.Call(ctx, &word, "eth_call", call, "latest")
	return new(big.Int).SetBytes(word), err
}

func callOf(contract string, data []byte) protocol.EVMCall {
	return protocol.EVMCall{To: contract, Data: hexutil.Encode(data)}
}
