// Package evm is the bank whose money is one ERC-20 token in a vault contract.
//
// Whether an operation has happened is always read from the vault, which records each operation's
// id, and never from a receipt: so it does not matter which of its transactions was mined, or in
// which block. PostgreSQL keeps what was signed and what was called off.
package evm

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts/vaultv1"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/protocol"
)

// The defaults of [Config].
const (
	DefaultFinality     = "finalized"
	DefaultReplaceAfter = time.Minute
	DefaultMaxFeeGwei   = 500
)

var (
	vaultABI = vaultv1.NewVaultV1()
	// Only its ERC-20 methods are used.
	tokenABI = contracts.NewTestToken()
)

// Config says where a bank's vault is, and how far to trust the chain.
type Config struct {
	// URL is the node's JSON-RPC endpoint, over HTTP. Only its host is ever shown.
	URL     string
	ChainID int64
	// Vault is the contract's address, and Key its operator's private key in hex. Nothing else may
	// send transactions with that key.
	Vault, Key string
	// Finality is "finalized", "safe", or the number of blocks that must follow a final one.
	Finality string
	// MaxHeadAge is how old the node's latest block may be. 0 is for a chain that mines on demand.
	MaxHeadAge time.Duration
	// ReplaceAfter is how long a transaction may wait before its fees are raised.
	ReplaceAfter time.Duration
	// MaxFeeGwei is the most that the bank ever offers for a unit of gas.
	MaxFeeGwei int64
	Log        *slog.Logger
}

// Bank implements [bank.Chain].
type Bank struct {
	config   Config
	store    *store.Store
	node     node
	vault    common.Address
	key      *ecdsa.PrivateKey
	operator common.Address
	// finalTag names the final block, unless confirmations counts back to it.
	finalTag      string
	confirmations int64
	// logSpan is how many blocks the node is thought to search at once.
	logSpan atomic.Int64
}

var _ bank.Chain = (*Bank)(nil)

// New checks the settings, without calling the node.
func New(s *store.Store, config Config) (*Bank, error) {
	config.ReplaceAfter = cmp.Or(config.ReplaceAfter, DefaultReplaceAfter)
	config.MaxFeeGwei = cmp.Or(config.MaxFeeGwei, DefaultMaxFeeGwei)
	config.Log = cmp.Or(config.Log, slog.Default())
	b := &Bank{config: config, store: s}
	b.logSpan.Store(widestLogSpan)

	var err error
	switch finality := cmp.Or(config.Finality, DefaultFinality); finality {
	case "finalized", "safe":
		b.finalTag = finality
	default:
		if b.confirmations, err = strconv.ParseInt(finality, 10, 64); err != nil || b.confirmations < 0 {
			return nil, fmt.Errorf("the EVM finality is %q, but must be finalized, safe or a number of blocks", finality)
		}
	}
	if config.ChainID <= 0 {
		return nil, errors.New("the EVM chain id must be above 0")
	}
	if config.MaxHeadAge < 0 || config.ReplaceAfter < 0 || config.MaxFeeGwei < 0 {
		return nil, errors.New("the EVM bank's durations and fee limit cannot be negative")
	}
	if b.vault, err = parseAddress(config.Vault); err != nil {
		return nil, fmt.Errorf("the EVM vault: %w", err)
	}
	if b.key, err = parseKey(config.Key); err != nil {
		return nil, err
	}
	b.operator = crypto.PubkeyToAddress(b.key.PublicKey)
	if b.node, err = dial(config.URL); err != nil {
		return nil, err
	}
	return b, nil
}

// Describe implements [bank.Chain].
func (b *Bank) Describe(ctx context.Context) (protocol.BankInfo, error) {
	v, err := b.viewCurrent(ctx)
	if err != nil {
		return protocol.BankInfo{}, err
	}
	return protocol.BankInfo{Name: bank.EVM, Network: b.network(), Token: v.token().Hex(), Decimals: v.Decimals, MaxUnits: abi.MaxUint256.String()}, nil
}

func (b *Bank) network() string { return fmt.Sprint("eip155:", b.config.ChainID) }

// Read implements [bank.Bank], at the final block.
func (b *Bank) Read(ctx context.Context, tableID string, inFlight []bank.Operation) (bank.Reading, error) {
	v, err := b.viewTable(ctx, tableID)
	if errors.Is(err, bank.ErrReset) {
		return bank.Reading{Reset: true, Included: make([]bool, len(inFlight))}, nil
	} else if err != nil {
		return bank.Reading{}, err
	}
	unitsPerChip, err := b.store.UnitsPerChip(ctx, tableID)
	if err != nil {
		return bank.Reading{}, err
	}
	ids := make([][32]byte, len(inFlight))
	for i, op := range inFlight {
		if ids[i], err = operationID(op.Kind, op.ID); err != nil {
			return bank.Reading{}, err
		}
	}
	// In one call, since a node that is mining can answer two about its latest block from two states.
	var answers [][]byte
	both := vaultABI.PackMulticall([][]byte{vaultABI.PackTables(v.table), vaultABI.PackAreDone(ids)})
	if err := b.node.ask(ctx, call(v.final, b.vault, both, vaultABI.UnpackMulticall, &answers)); err != nil {
		return bank.Reading{}, err
	} else if len(answers) != 2 {
		return bank.Reading{}, fmt.Errorf("the node gave %d answers to two questions", len(answers))
	}
	table, err := vaultABI.UnpackTables(answers[0])
	if err != nil {
		return bank.Reading{}, err
	}
	var reading bank.Reading
	if reading.Included, err = vaultABI.UnpackAreDone(answers[1]); err != nil {
		return bank.Reading{}, err
	} else if len(reading.Included) != len(ids) {
		return bank.Reading{}, fmt.Errorf("the node settled %d operations of %d", len(reading.Included), len(ids))
	}
	// Collected rake stays in the vault's counter, but has left the books.
	units := new(big.Int).Add(table.Pool, table.Unseated)
	units.Sub(units, table.CollectedRake)
	chips, odd := new(big.Int).QuoRem(units, big.NewInt(unitsPerChip), new(big.Int))
	if odd.Sign() != 0 || !chips.IsInt64() {
		return bank.Reading{}, fmt.Errorf("the vault has %d units for table %s, which is no number of chips at %d each", units, tableID, unitsPerChip)
	}
	reading.Pool, reading.Inactive = chips.Int64(), table.Status != 0
	return reading, nil
}
