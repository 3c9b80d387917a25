package faultynode

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
)

// pool has geth's rule for replacements, since anvil takes any that offers more.
type pool struct {
	sync.Mutex
	// offered are the transactions that passed the rule, and taken the last that the chain took for each nonce.
	offered []*types.Transaction
	taken   map[place]*types.Transaction
}

type place struct {
	sender common.Address
	nonce  uint64
}

// Transactions lists those that were passed on to the chain, each once.
func (n *Node) Transactions() []*types.Transaction {
	n.pool.Lock()
	defer n.pool.Unlock()
	return slices.Clone(n.pool.offered)
}

func (n *Node) send(ctx context.Context, faults Faults, r *Request, tx *types.Transaction) (any, error) {
	if faults.DropSends {
		return tx.Hash(), nil
	}
	sender, err := types.LatestSignerForChainID(tx.ChainId()).Sender(tx)
	if err != nil {
		return nil, err
	}
	p := &n.pool
	p.Lock()
	defer p.Unlock()
	at := place{sender, tx.Nonce()}
	if err := n.mayReplace(ctx, p.taken[at], tx); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(p.offered, func(old *types.Transaction) bool { return old.Hash() == tx.Hash() }) {
		p.offered = append(p.offered, tx)
	}
	result, err := n.forward(ctx, r)
	if err != nil {
		return nil, err
	}
	if p.taken == nil {
		p.taken = map[place]*types.Transaction{}
	}
	p.taken[at] = tx
	return result, nil
}

// mayReplace applies the rule if the old transaction still waits, and has not been mined or dropped.
func (n *Node) mayReplace(ctx context.Context, old, tx *types.Transaction) error {
	if old == nil {
		return nil
	}
	var found *struct{ BlockNumber *hexutil.Uint64 }
	err := n.chain.CallContext(ctx, &found, "eth_getTransactionByHash", old.Hash())
	switch {
	case err != nil || found == nil || found.BlockNumber != nil:
		return err
	case old.Hash() == tx.Hash():
		return errors.New("already known")
	case !aTenthMore(tx.GasFeeCap(), old.GasFeeCap()) || !aTenthMore(tx.GasTipCap(), old.GasTipCap()):
		return errors.New("replacement transaction underpriced")
	default:
		return nil
	}
}

func aTenthMore(fee, old *big.Int) bool {
	least := new(big.Int).Mul(old, big.NewInt(110))
	return fee.Cmp(old) > 0 && fee.Cmp(least.Div(least, big.NewInt(100))) >= 0
}
