package evm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/url"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"
)

// node is a JSON-RPC endpoint.
type node struct {
	client *rpc.Client
	host   string
}

func dial(endpoint string) (node, error) {
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return node{}, errors.New("the EVM node's URL must begin with http:// or https://")
	}
	client, err := rpc.Dial(endpoint)
	return node{client, parsed.Host}, err
}

// query is a request, and what decodes its answer further.
type query struct {
	rpc.BatchElem
	decode func() error
}

// ask makes its queries in one round trip, and fails if any does.
func (n node) ask(ctx context.Context, queries ...query) error {
	batch := make([]rpc.BatchElem, len(queries))
	for i, q := range queries {
		batch[i] = q.BatchElem
	}
	if err := n.client.BatchCallContext(ctx, batch); err != nil {
		// Providers put their API key in the URL, and errors end up in logs and workflow histories.
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return fmt.Errorf("the node at %s: %w", n.host, err)
	}
	for i, q := range queries {
		err := batch[i].Error
		if err == nil && q.decode != nil {
			err = q.decode()
		}
		if err != nil {
			return fmt.Errorf("the node at %s: %s: %w", n.host, q.Method, nameRevert(err))
		}
	}
	return nil
}

func get(result any, method string, args ...any) query {
	return query{BatchElem: rpc.BatchElem{Method: method, Args: args, Result: result}}
}

// block has the hash that the node gives, since chains differ in how they compute it.
type block struct {
	Number  hexutil.Uint64 `json:"number"`
	Hash    common.Hash    `json:"hash"`
	Time    hexutil.Uint64 `json:"timestamp"`
	BaseFee *hexutil.Big   `json:"baseFeePerGas"`
}

func (b *block) height() int64 { return int64(b.Number) }

// differs reports whether the node has the block, but with another hash.
func (b *block) differs(hash []byte) bool { return b != nil && !bytes.Equal(b.Hash[:], hash) }

// state names a block by hash, so that a reorg or a second node makes an error and never a mixture.
func (b *block) state() rpc.BlockNumberOrHash { return rpc.BlockNumberOrHashWithHash(b.Hash, true) }

// blockAt leaves nil if the node has no such block.
func blockAt(result **block, number int64) query {
	return get(result, "eth_getBlockByNumber", hexutil.Uint64(number), false)
}

func nonceAt(at *block, account common.Address, result *hexutil.Uint64) query {
	return get(result, "eth_getTransactionCount", account, at.state())
}

// message is the part of a transaction that can be tried without signing it.
type message struct {
	From *common.Address `json:"from,omitempty"`
	To   *common.Address `json:"to,omitempty"`
	Data hexutil.Bytes   `json:"data"`
}

func call[T any](at *block, contract common.Address, data []byte, unpack func([]byte) (T, error), result *T) query {
	var answer hexutil.Bytes
	q := get(&answer, "eth_call", message{To: &contract, Data: data}, at.state())
	q.decode = func() (err error) {
		if len(answer) == 0 {
			return fmt.Errorf("%w at %s in block %d", errNoContract, contract, at.Number)
		}
		*result, err = unpack(answer)
		return err
	}
	return q
}

var errNoContract = errors.New("there is no contract")

// vaultError is one of the errors that the vault declares, by name.
type vaultError string

const (
	errTransferRefused vaultError = "TransferRefused"
	errAlreadyDone     vaultError = "AlreadyDone"
)

func (e vaultError) Error() string { return "the vault refuses with " + string(e) }

func nameRevert(err error) error {
	data, _ := ethclient.RevertErrorData(err)
	if len(data) < 4 {
		return err
	}
	if name, declared := vaultErrorName([4]byte(data)); declared {
		return vaultError(name)
	}
	return err
}

// fees are what a transaction offers for each unit of gas: the most in all, and the tip within that.
type fees struct{ limit, tip *big.Int }

// marketFees leaves room for the base fee to double.
func (n node) marketFees(ctx context.Context, head *block) (fees, error) {
	if head.BaseFee == nil {
		return fees{}, errors.New("the chain has no base fee, so it does not support EIP-1559")
	}
	var tip hexutil.Big
	if err := n.ask(ctx, get(&tip, "eth_maxPriorityFeePerGas")); err != nil {
		return fees{}, err
	}
	limit := new(big.Int).Lsh(head.BaseFee.ToInt(), 1)
	return fees{limit.Add(limit, tip.ToInt()), tip.ToInt()}, nil
}
