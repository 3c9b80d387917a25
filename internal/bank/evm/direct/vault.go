// Package direct deals with a vault through a node alone, for its players and its owner. It needs no
// server and no database, and reads only the latest state, which every node has.
package direct

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/shopspring/decimal"

	"github.com/pitboss-poker/pitboss/internal/bank/evm"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts"
	"github.com/pitboss-poker/pitboss/protocol"
)

// These keep one call, and one transaction, far below a block's gas.
const (
	pageSize     = 200
	callsInOneGo = 50
)

// What a vault calls itself under EIP-712.
const (
	firstVersion     = "1"
	vaultDomainName  = "Pitboss Vault"
	supportedVersion = "2"
)

var (
	vaultABI = contracts.NewVault()
	// Only its ERC-20 methods are used.
	tokenABI = contracts.NewTestToken()
)

// ErrFirstVersion means that the vault is one that keeps no balance for each player.
var ErrFirstVersion = errors.New("this is a vault of the first version, which has no pause and no way out but claims")

// Vault is a vault contract behind a node.
type Vault struct {
	client  *ethclient.Client
	address common.Address
	token   common.Address
	// first means that it is of the first version.
	first    bool
	decimals int32
}

// Open checks that there is a vault at the address.
func Open(ctx context.Context, url, address string) (*Vault, error) {
	parsed, err := evm.ParseAddress(address)
	if err != nil {
		return nil, fmt.Errorf("the vault: %w", err)
	}
	client, err := ethclient.DialContext(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("the node: %w", err)
	}
	v := &Vault{client: client, address: parsed}
	r, err := v.latest(ctx)
	if err != nil {
		return nil, err
	}
	domain := read(r, v.address, vaultABI.PackEip712Domain(), vaultABI.UnpackEip712Domain)
	switch {
	case errors.Is(r.err, bind.ErrNoCode):
		return nil, fmt.Errorf("there is no contract at %s: is the node on the vault's chain?", v.address)
	case r.err != nil:
		return nil, fmt.Errorf("%s does not answer as a vault: %w", v.address, r.err)
	case domain.Name != vaultDomainName:
		return nil, fmt.Errorf("the contract at %s is not a Pitboss vault", v.address)
	case domain.Version != firstVersion && domain.Version != supportedVersion:
		return nil, fmt.Errorf("the vault is of version %q, which needs a newer pitboss", domain.Version)
	}
	v.first = domain.Version == firstVersion
	v.token = read(r, v.address, vaultABI.PackAsset(), vaultABI.UnpackAsset)
	v.decimals = int32(read(r, v.token, tokenABI.PackDecimals(), tokenABI.UnpackDecimals))
	return v, r.err
}

// Close ends the connection to the node.
func (v *Vault) Close() { v.client.Close() }

// tokens turns the token's smallest units into whole tokens.
func (v *Vault) tokens(units *big.Int) decimal.Decimal {
	return decimal.NewFromBigInt(units, -v.decimals)
}

// send makes calls of the vault, several in each transaction, and returns once they are mined.
func (v *Vault) send(ctx context.Context, account *evm.Account, calls ...[]byte) error {
	for some := range slices.Chunk(calls, callsInOneGo) {
		err := account.Send(ctx, protocol.EVMCall{To: v.address.Hex(), Data: hexutil.Encode(vaultABI.PackMulticall(some))})
		if err != nil {
			return err
		}
	}
	return nil
}

// reader reads one block's state. It keeps its first error, and after that reads nothing.
type reader struct {
	client  *ethclient.Client
	options *bind.CallOpts
	// now is the block's time, by which the vault goes.
	now time.Time
	err error
}

func (v *Vault) latest(ctx context.Context) (*reader, error) {
	// ethclient's own header type refuses the blocks of chains that leave some of Ethereum's fields out.
	var head struct{ Number, Timestamp hexutil.Big }
	err := v.client.Client().CallContext(ctx, &head, "eth_getBlockByNumber", "latest", false)
	if err != nil {
		return nil, fmt.Errorf("the node: %w", err)
	}
	options := &bind.CallOpts{Context: ctx, BlockNumber: head.Number.ToInt()}
	return &reader{client: v.client, options: options, now: timeOf(head.Timestamp.ToInt())}, nil
}

func read[T any](r *reader, contract common.Address, data []byte, unpack func([]byte) (T, error)) (answer T) {
	if r.err == nil {
		answer, r.err = bind.Call(bind.NewBoundContract(contract, abi.ABI{}, r.client, nil, nil), r.options, data, unpack)
	}
	return answer
}

// eachPage reads one of the vault's lists to its end. The page function says how many entries it got.
func eachPage(page func(start, most *big.Int) int) {
	start := int64(0)
	for page(big.NewInt(start), big.NewInt(pageSize)) == pageSize {
		start += pageSize
	}
}

func timeOf(seconds *big.Int) time.Time { return time.Unix(seconds.Int64(), 0).UTC() }

func durationOf(seconds *big.Int) time.Duration { return time.Duration(seconds.Int64()) * time.Second }
