package evm

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/pitboss-poker/pitboss/internal/store"
)

// sign stores a call of the view's vault for an operation under a new nonce, if it would succeed at the head.
func (b *Bank) sign(ctx context.Context, v view, stored store.EVMOperation, data []byte) (nonce int64, err error) {
	vault := v.address()
	var gas, nextNonce hexutil.Uint64
	err = b.node.ask(ctx, get(&gas, "eth_estimateGas", message{&b.operator, &vault, data}, v.head.Number), nonceAt(v.head, b.operator, &nextNonce))
	if err != nil {
		return 0, err
	}
	market, err := b.node.marketFees(ctx, v.head)
	if err != nil {
		return 0, err
	}
	next := store.EVMTransaction{VaultID: v.ID, Sender: b.operator[:], Nonce: int64(nextNonce)}
	return b.store.SignEVMOperation(ctx, v.History, stored, next, func(tx *store.EVMTransaction) error {
		// The transactions ahead of it can make it dearer, and unused gas costs nothing.
		return b.signInto(tx, vault, data, 2*uint64(gas), b.capped(market))
	})
}

func (b *Bank) signInto(row *store.EVMTransaction, to common.Address, data []byte, gas uint64, offer fees) error {
	chainID := big.NewInt(b.config.ChainID)
	tx, err := types.SignNewTx(b.key, types.LatestSignerForChainID(chainID), &types.DynamicFeeTx{
		ChainID: chainID, Nonce: uint64(row.Nonce), To: &to, Data: data, Gas: gas, GasFeeCap: offer.limit, GasTipCap: offer.tip,
	})
	if err != nil {
		return err
	}
	row.Hash = tx.Hash().Bytes()
	row.Signed, err = tx.MarshalBinary()
	return err
}

// pushStored pushes what was last signed for an operation. Only a worker with that key can.
func (b *Bank) pushStored(ctx context.Context, v view, stored store.EVMOperation) error {
	if common.BytesToAddress(stored.Sender) != b.operator {
		return nil
	}
	return b.push(ctx, v, *stored.Nonce)
}

// push sends the transaction with that nonce, unless it is mined. It first sends the one that the
// chain needs next, whose own worker may have died before sending it.
func (b *Bank) push(ctx context.Context, v view, nonce int64) error {
	var mined hexutil.Uint64
	if err := b.node.ask(ctx, nonceAt(v.head, b.operator, &mined)); err != nil {
		return err
	}
	nextNonce := int64(mined)
	if nonce < nextNonce {
		return nil
	}
	for _, n := range slices.Compact([]int64{nextNonce, nonce}) {
		if err := b.resend(ctx, v, n, n == nextNonce); err != nil {
			return fmt.Errorf("nonce %d of %s: %w", n, b.operator, err)
		}
	}
	return nil
}

// resend sends the latest attempt at a nonce, and replaces it if it has waited too long for want
// of fees. One that waits behind another, or that the node turns down, would gain nothing by that.
func (b *Bank) resend(ctx context.Context, v view, nonce int64, first bool) error {
	row, age, err := b.store.LastEVMTransaction(ctx, v.History, b.operator[:], nonce)
	if errors.Is(err, store.ErrNotFound) {
		return errors.New("the chain waits for a transaction that this bank did not sign")
	} else if err != nil {
		return err
	}
	sendErr := b.node.send(ctx, row.Signed)
	if age < b.config.ReplaceAfter {
		return sendErr
	}
	var old types.Transaction
	if err := old.UnmarshalBinary(row.Signed); err != nil {
		return err
	}
	market, err := b.node.marketFees(ctx, v.head)
	if err != nil {
		return err
	}
	outbid := old.GasFeeCap().Cmp(v.head.BaseFee.ToInt()) < 0 || old.GasTipCap().Cmp(market.tip) < 0
	if !outbid && (!first || sendErr != nil) {
		return sendErr
	}
	least := fees{raised(old.GasFeeCap()), raised(old.GasTipCap())}
	offer := b.capped(fees{higher(least.limit, market.limit), higher(least.tip, market.tip)})
	if offer.limit.Cmp(least.limit) < 0 {
		return errors.Join(sendErr, fmt.Errorf("it is not mined, and cannot be replaced within the fee limit of %d gwei", b.config.MaxFeeGwei))
	}
	row.Attempt++
	if err := b.signInto(&row, *old.To(), old.Data(), old.Gas(), offer); err != nil {
		return err
	}
	if err := b.store.ReplaceEVMTransaction(ctx, row); errors.Is(err, store.ErrOvertaken) {
		return nil
	} else if err != nil {
		return err
	}
	b.config.Log.InfoContext(ctx, "replacing a stuck transaction", "nonce", nonce, "old", old.Hash(), "new", common.BytesToHash(row.Hash), "max_fee_wei", offer.limit)
	return b.node.send(ctx, row.Signed)
}

// raised is an eighth more. A node takes a replacement only if both fees have risen by a tenth.
func raised(fee *big.Int) *big.Int {
	more := new(big.Int).Rsh(fee, 3)
	return more.Add(more, fee).Add(more, common.Big1)
}

func (b *Bank) capped(offer fees) fees {
	limit := lower(offer.limit, new(big.Int).Mul(big.NewInt(b.config.MaxFeeGwei), big.NewInt(params.GWei)))
	return fees{limit, lower(offer.tip, limit)}
}

func higher(a, b *big.Int) *big.Int { return slices.MaxFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

func lower(a, b *big.Int) *big.Int { return slices.MinFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

// alreadySent is how nodes say that they have the transaction, or another with its nonce. There is
// no code for it. A wording that is missing here costs an error until the transaction is mined.
var alreadySent = []string{"already known", "alreadyknown", "known transaction", "already imported", "nonce too low", "replacement transaction underpriced"}

func (n node) send(ctx context.Context, signed []byte) error {
	err := n.ask(ctx, get(new(common.Hash), "eth_sendRawTransaction", hexutil.Bytes(signed)))
	if err != nil && slices.ContainsFunc(alreadySent, func(s string) bool { return strings.Contains(strings.ToLower(err.Error()), s) }) {
		return nil
	}
	return err
}
