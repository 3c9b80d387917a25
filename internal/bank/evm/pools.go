package evm

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// pool is a table's money as the books count it, in either version of the vault.
type pool struct {
	units    *big.Int
	inactive bool
}

func (v view) poolInto(result *pool, tableID [16]byte) question {
	if v.isV1() {
		return into(result, v1ABI.PackTables(tableID), unpackV1Pool)
	}
	return into(result, v2ABI.PackTables(tableID), unpackPool)
}

// unpackPool leaves out what is held, which stays in the vault's counter but has left the books.
func unpackPool(answer []byte) (pool, error) {
	table, err := v2ABI.UnpackTables(answer)
	if err != nil {
		return pool{}, err
	}
	return pool{units: new(big.Int).Sub(table.Pool, table.Held), inactive: table.Status != 0}, nil
}

// Read implements [bank.Bank], at the final block.
func (b *Bank) Read(ctx context.Context, tableID string, inFlight []bank.Operation) (bank.Reading, error) {
	v, err := b.viewTable(ctx, tableID)
	if errors.Is(err, bank.ErrReset) {
		return bank.Reading{Reset: true, Included: make([]bool, len(inFlight))}, nil
	} else if err != nil {
		return bank.Reading{}, err
	}
	if err := b.requireInStep(ctx, v); err != nil {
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
	var table pool
	var included []bool
	if err := b.node.ask(ctx, v.answersAt(v.final, v.poolInto(&table, v.table), areDoneInto(&included, ids))); err != nil {
		return bank.Reading{}, err
	}
	chips, odd := new(big.Int).QuoRem(table.units, big.NewInt(unitsPerChip), new(big.Int))
	if odd.Sign() != 0 || !chips.IsInt64() {
		return bank.Reading{}, fmt.Errorf("the vault has %d units for table %s, which is no number of chips at %d each", table.units, tableID, unitsPerChip)
	}
	return bank.Reading{Pool: chips.Int64(), Inactive: table.inactive, Included: included}, nil
}
