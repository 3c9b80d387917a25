package evm

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/contracts/vaultv1"
)

// returnDeposit moves a late payment to its sender's claims. It has the deposit's id.
const returnDeposit bank.Kind = "return_deposit"

// terms are an operation as the vault counts it.
type terms struct {
	id           [32]byte
	unitsPerChip int64
	amount       *big.Int
	player       common.Address
	players      []common.Address
	amounts      []*big.Int
}

func (b *Bank) termsOf(ctx context.Context, op bank.Operation) (t terms, err error) {
	if t.id, err = operationID(op.Kind, op.ID); err != nil {
		return t, err
	}
	if t.unitsPerChip, err = b.store.UnitsPerChip(ctx, op.TableID); err != nil {
		return t, err
	}
	if t.amount, err = t.units(op.Amount); err != nil {
		return t, err
	}
	if op.PlayerID != "" {
		if t.player, err = b.walletOf(ctx, op.PlayerID); err != nil {
			return t, err
		}
	}
	t.players, t.amounts = make([]common.Address, len(op.Shares)), make([]*big.Int, len(op.Shares))
	for i, share := range op.Shares {
		if t.players[i], err = b.walletOf(ctx, share.PlayerID); err != nil {
			return t, err
		}
		if t.amounts[i], err = t.units(share.Amount); err != nil {
			return t, err
		}
	}
	return t, nil
}

func (t terms) units(chips int64) (*big.Int, error) {
	if chips < 0 {
		return nil, errors.New("an amount cannot be negative")
	}
	return bank.Units(chips, t.unitsPerChip), nil
}

func (b *Bank) walletOf(ctx context.Context, playerID string) (common.Address, error) {
	address, err := b.store.Wallet(ctx, playerID, bank.EVM)
	if err != nil {
		return common.Address{}, err
	}
	return parseAddress(address)
}

// encode returns the call of the vault that carries an operation out.
func (b *Bank) encode(ctx context.Context, v view, op bank.Operation) ([]byte, error) {
	t, err := b.termsOf(ctx, op)
	if err != nil {
		return nil, err
	}
	switch op.Kind {
	case bank.Deposit:
		return vaultABI.TryPackAcceptDeposit(t.id, subjectOf(t.id))
	case returnDeposit:
		return vaultABI.TryPackReturnDeposit(t.id, subjectOf(t.id))
	case bank.CashOut:
		rake, err := b.rakeOf(ctx, op.TableID, t)
		if err != nil {
			return nil, err
		}
		return vaultABI.TryPackSettle(t.id, v.table, t.player, t.amount, rake)
	case bank.SetAside:
		return vaultABI.TryPackSetAside(t.id, v.table, t.player, t.amount)
	case bank.PayClaim:
		return vaultABI.TryPackPayClaim(t.id, t.player, t.amount)
	case bank.Escape:
		return b.encodeEscape(ctx, v, op, t)
	case bank.Hold:
		return vaultABI.TryPackHold(t.id, v.table, t.amount)
	case bank.ReleaseHold:
		hold, err := operationID(bank.Hold, op.ID)
		if err != nil {
			return nil, err
		}
		return vaultABI.TryPackReleaseHold(t.id, hold, t.players, t.amounts)
	case bank.CollectRake:
		return vaultABI.TryPackCollectRake(t.id, v.table, t.amount)
	case bank.CloseTable:
		return vaultABI.TryPackCloseTable(t.id, v.table)
	default:
		return nil, unknownKind(op.Kind)
	}
}

// rakeOf is the uncollected rake in a table's books.
func (b *Bank) rakeOf(ctx context.Context, tableID string, t terms) (*big.Int, error) {
	books, err := b.store.Books(ctx, tableID)
	if err != nil {
		return nil, err
	}
	return t.units(books.Rake)
}

// encodeEscape settles the rake, and leaves what is neither that nor the escape's amount for the
// deposits that no seat took. If the pool changes first the vault refuses, and it is signed anew.
func (b *Bank) encodeEscape(ctx context.Context, v view, op bank.Operation, t terms) ([]byte, error) {
	rake, err := b.rakeOf(ctx, op.TableID, t)
	if err != nil {
		return nil, err
	}
	var table vaultv1.TablesOutput
	if err := b.node.ask(ctx, call(v.head, b.vault, vaultABI.PackTables(v.table), vaultABI.UnpackTables, &table)); err != nil {
		return nil, err
	}
	unseated := new(big.Int).Add(table.Pool, table.Unseated)
	unseated.Sub(unseated, higher(table.SettledRake, new(big.Int).Add(table.CollectedRake, rake)))
	unseated.Sub(unseated, t.amount)
	return vaultABI.TryPackMulticall([][]byte{
		vaultABI.PackPrepareEscape(t.id, v.table, rake, higher(unseated, common.Big0)),
		vaultABI.PackTableEscape(v.table, t.players, t.amounts, v.token()),
	})
}
