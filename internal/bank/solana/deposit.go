package solana

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/protocol"
)

// referencePrefix and a deposit's id are the memo of its payment.
const referencePrefix = "pitboss:"

// Payment implements [bank.Chain].
func (b *Bank) Payment(ctx context.Context, op bank.Operation) (protocol.Payment, error) {
	if op.Kind != bank.Deposit {
		return protocol.Payment{}, fmt.Errorf("a player pays a deposit, not a %s", op.Kind)
	}
	v, err := b.vault(ctx, op.TableID)
	if err != nil {
		return protocol.Payment{}, err
	}
	token, err := b.token(ctx, v.books.Genesis)
	if err != nil {
		return protocol.Payment{}, err
	}
	deposit, err := v.expect(ctx, op)
	if err == nil && !deposit.State.Settled() {
		err = v.open(ctx)
	}
	if err != nil {
		return protocol.Payment{}, err
	}
	return protocol.Payment{
		Network: network(v.books.Genesis), Token: b.mint.String(), Decimals: int(token.Decimals),
		From: deposit.Wallet, Destination: v.address.String(), Units: strconv.FormatInt(deposit.Units, 10), Reference: referencePrefix + op.ID,
	}, nil
}

func (v *vault) expect(ctx context.Context, op bank.Operation) (store.SolanaOperation, error) {
	units, err := v.units(op.Amount)
	if err != nil {
		return store.SolanaOperation{}, err
	}
	wallet, err := v.store.Wallet(ctx, op.PlayerID, bank.Solana)
	if err != nil {
		return store.SolanaOperation{}, err
	}
	return v.store.ExpectSolanaDeposit(ctx, op, wallet, units)
}

// open need not wait for finality: a payment to an account that a fork has undone is undone with it.
func (v *vault) open(ctx context.Context) error {
	switch v.books.Phase {
	case store.VaultOpen:
		return nil
	case store.VaultClosed:
		return fmt.Errorf("the vault of table %s is closed", v.books.TableID)
	}
	if err := v.chore(ctx, store.SolanaOpenVault, v.books.TableID); err != nil {
		return err
	}
	found, _, err := v.node.account(ctx, v.address, Confirmed, 0)
	if _, exists := found.token(); err == nil && !exists {
		err = bank.ErrNotReady
	}
	return err
}

// lookForPayment says how a deposit stands. That it is pending is not stored, since a fork can undo it.
func (v *vault) lookForPayment(ctx context.Context, op bank.Operation, deposit store.SolanaOperation) (state bank.State, err error) {
	if deposit.Wallet == "" {
		if deposit, err = v.expect(ctx, op); err != nil {
			return "", err
		}
	}
	if !v.books.OnChain() {
		return deposit.State, nil
	}
	known, err := v.store.LastSolanaSlot(ctx, op.TableID)
	if err != nil {
		return "", err
	}
	cursor, err := v.readHistory(ctx, known)
	if err != nil {
		return "", err
	}
	if deposit, err = v.store.SolanaOperation(ctx, op); err != nil || deposit.State.Settled() {
		return deposit.State, err
	}
	recent, err := v.node.history(ctx, v.address, cursor, Confirmed, known)
	if err != nil {
		return "", err
	}
	for _, landed := range recent {
		if landed.Err != nil || !strings.Contains(landed.Memo, referencePrefix+op.ID) {
			continue
		}
		if transfer, err := v.transfer(ctx, landed, Confirmed); err != nil || transfer.Pays(deposit, op.TableID) {
			return bank.Pending, err
		}
	}
	return bank.Waiting, nil
}
