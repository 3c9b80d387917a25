package store

import (
	"context"

	"github.com/google/uuid"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// SolanaTransfer is a transaction that changed a vault's balance.
type SolanaTransfer struct {
	Signature string
	Slot      int64
	// Units is negative for tokens that left.
	Units int64
	// Sender is the wallet that the tokens came from, if one alone can have sent them all.
	Sender string
	// DepositID is what its reference names, if it has one.
	DepositID string
}

// Pays reports whether the transfer to that table's vault is just what a deposit waits for.
func (t SolanaTransfer) Pays(deposit SolanaOperation, tableID string) bool {
	return t.DepositID == deposit.ID && t.Sender == deposit.Wallet && t.Units == deposit.Units &&
		deposit.TableID == tableID && deposit.State == bank.Waiting
}

// ExpectSolanaDeposit stores who is to pay a deposit and how much, unless that is known.
func (s *Store) ExpectSolanaDeposit(ctx context.Context, op bank.Operation, wallet string, units int64) (SolanaOperation, error) {
	deposit := SolanaOperation{Kind: bank.Deposit, ID: op.ID, TableID: op.TableID, PlayerID: op.PlayerID, Wallet: wallet, Units: units}
	if err := insertSolanaOperation(ctx, s.q, deposit); err != nil {
		return SolanaOperation{}, err
	}
	return solanaOperation(ctx, s.q, op)
}

// RecordSolanaTransfer decides, once, whose the tokens of a transfer are that the bank did not make.
func (s *Store) RecordSolanaTransfer(ctx context.Context, tableID string, t SolanaTransfer) error {
	return s.changeVault(ctx, tableID, func(v *vaultBooks) (err error) {
		var deposit SolanaOperation
		if t.DepositID != "" {
			if deposit, err = solanaOperation(ctx, v.q, bank.Operation{Kind: bank.Deposit, ID: t.DepositID}); err != nil {
				return err
			}
		}
		countedAs := "uninvited"
		switch {
		case t.Units < 0:
			countedAs = "missing"
		case t.Sender == "" || t.Sender != deposit.Wallet:
		case t.Pays(deposit, tableID):
			countedAs = "paid"
		case t.Units >= v.UnitsPerChip:
			countedAs = "late"
		}
		if fresh, err := v.enter(ctx, t, countedAs); err != nil || !fresh {
			return err
		}
		switch countedAs {
		case "missing":
			v.Missing -= t.Units
		case "paid":
			v.Pool += t.Units
			return v.save(ctx, &deposit, bank.Final)
		case "late":
			units := t.Units - t.Units%v.UnitsPerChip
			v.Late, v.Uninvited = v.Late+units, v.Uninvited+t.Units-units
			id := uuid.NewSHA1(uuid.MustParse(tableID), []byte(t.Signature)).String()
			return insertSolanaOperation(ctx, v.q, SolanaOperation{Kind: SolanaLatePayment, ID: id, TableID: tableID, PlayerID: deposit.PlayerID, Wallet: t.Sender, Units: units})
		default:
			// This is how an operator makes a vault whole again.
			restored := min(t.Units, v.Missing)
			v.Missing, v.Uninvited = v.Missing-restored, v.Uninvited+t.Units-restored
		}
		return nil
	})
}

func (v *vaultBooks) enter(ctx context.Context, t SolanaTransfer, countedAs string) (fresh bool, err error) {
	rows, err := v.q.InsertSolanaEntry(ctx, db.InsertSolanaEntryParams{
		TableID: v.TableID, Signature: t.Signature, Slot: t.Slot, Units: t.Units, CountedAs: countedAs, Sender: t.Sender,
	})
	return rows == 1, err
}

// SolanaLatePayments lists some late payments that have reached custody and are not acknowledged.
func (s *Store) SolanaLatePayments(ctx context.Context) ([]bank.LatePayment, error) {
	rows, err := s.q.SolanaLatePayments(ctx)
	payments := make([]bank.LatePayment, len(rows))
	for i, row := range rows {
		payments[i] = bank.LatePayment(row)
	}
	return payments, err
}

// AcknowledgeSolanaLatePayment takes a late payment off that list.
func (s *Store) AcknowledgeSolanaLatePayment(ctx context.Context, id string) error {
	return s.q.AcknowledgeSolanaLatePayment(ctx, id)
}
