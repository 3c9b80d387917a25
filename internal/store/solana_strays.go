package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// A stray is tokens from a player's wallet that paid no deposit. Moving them to custody and paying them
// back both cost the operator a transaction, so strays add up for each player and table, and small sums
// become claims only so often.
const (
	smallClaimEvery   = time.Hour
	smallClaimsAtOnce = 4
)

// SolanaRemainder is the part of a player's strays at a table that is less than a chip.
type SolanaRemainder struct {
	TableID string `json:"table_id"`
	Units   int64  `json:"units"`
}

func (v *vaultBooks) addStray(ctx context.Context, playerID string, units int64) error {
	v.Late += units
	return v.q.AddSolanaStray(ctx, db.AddSolanaStrayParams{TableID: v.TableID, PlayerID: playerID, InVault: units})
}

// ReturnUninvitedSolanaTokens makes strays of a vault's uninvited tokens whose senders are players'
// wallets by now. It leaves a vault whose closing is signed.
func (s *Store) ReturnUninvitedSolanaTokens(ctx context.Context, tableID string) error {
	return s.changeVault(ctx, tableID, func(v *vaultBooks) error {
		if v.Uninvited == 0 || !v.OnChain() {
			return nil
		}
		unsettled, err := unsettledSolanaOperations(ctx, v.q, tableID)
		if err != nil || slices.ContainsFunc(unsettled, func(op SolanaOperation) bool { return op.Effect.Closes }) {
			return err
		}
		entries, err := v.q.UninvitedFromSolanaPayers(ctx, tableID)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			// Older entries include tokens that went to make up for missing ones.
			units := min(entry.Units, v.Uninvited)
			v.Uninvited -= units
			if err := v.addStray(ctx, entry.PlayerID, units); err != nil {
				return err
			}
			returned := db.MarkSolanaEntryReturnedParams{TableID: tableID, Signature: entry.Signature, Sender: entry.Sender}
			if err := v.q.MarkSolanaEntryReturned(ctx, returned); err != nil {
				return err
			}
		}
		return nil
	})
}

// SolanaStraysInVault lists each player's strays that are still in a table's vault.
func (s *Store) SolanaStraysInVault(ctx context.Context, tableID string) ([]SolanaShare, error) {
	return solanaStraysInVault(ctx, s.q, tableID)
}

func solanaStraysInVault(ctx context.Context, q *db.Queries, tableID string) ([]SolanaShare, error) {
	rows, err := q.SolanaStraysInVault(ctx, tableID)
	var strays []SolanaShare
	for _, row := range rows {
		strays = append(strays, SolanaShare(row))
	}
	return strays, err
}

// OrderSolanaGather stores a [SolanaGather] if a player's strays in the vault are due to become a claim,
// and none is under way.
func (s *Store) OrderSolanaGather(ctx context.Context, tableID string) error {
	return s.changeVault(ctx, tableID, func(v *vaultBooks) error {
		if v.Late == 0 {
			return nil
		}
		due, err := v.q.SolanaStraysDueInVault(ctx, tableID)
		if err != nil || !due {
			return err
		}
		unsettled, err := unsettledSolanaOperations(ctx, v.q, tableID)
		if err != nil || slices.ContainsFunc(unsettled, gathers) {
			return err
		}
		return insertSolanaOperation(ctx, v.q, SolanaOperation{Kind: SolanaGather, ID: uuid.NewString(), TableID: tableID})
	})
}

func gathers(op SolanaOperation) bool { return op.Kind == SolanaGather || op.Effect.Gathered != nil }

// reserveStrays keeps two transactions from moving the same strays.
func (v *vaultBooks) reserveStrays(ctx context.Context, effect SolanaEffect, unsettled []SolanaOperation) error {
	if effect.Gathered != nil {
		if slices.ContainsFunc(unsettled, func(op SolanaOperation) bool { return op.Effect.Gathered != nil }) {
			return fmt.Errorf("%w: the strays of table %s are being moved", bank.ErrNotReady, v.TableID)
		}
		strays, err := solanaStraysInVault(ctx, v.q, v.TableID)
		if err != nil {
			return err
		}
		inVault := map[string]int64{}
		for _, stray := range strays {
			inVault[stray.OwnerID] = stray.Units
		}
		if slices.ContainsFunc(effect.Gathered, func(stray SolanaShare) bool { return stray.Units > inVault[stray.OwnerID] }) {
			return fmt.Errorf("%w: the strays of table %s have just been moved", bank.ErrNotReady, v.TableID)
		}
	}
	err := v.addRemainders(ctx, effect, -1)
	if violates(err, "solana_strays_in_custody_check") {
		return fmt.Errorf("%w: another claim is paying the player's remainders", bank.ErrNotReady)
	}
	return err
}

// addRemainders adds an effect's remainders to their owner's strays, or with a sign of -1 takes them.
func (v *vaultBooks) addRemainders(ctx context.Context, effect SolanaEffect, sign int64) error {
	for _, remainder := range effect.Remainders {
		change := db.ChangeSolanaStrayParams{TableID: remainder.TableID, PlayerID: effect.Debit.OwnerID, ToCustody: sign * remainder.Units}
		if err := v.q.ChangeSolanaStray(ctx, change); err != nil {
			return err
		}
	}
	return nil
}

// SolanaRemainders lists what a player has in custody that is too little to be a claim.
func (s *Store) SolanaRemainders(ctx context.Context, account SolanaAccount, playerID string) ([]SolanaRemainder, error) {
	rows, err := s.q.SolanaRemainders(ctx, db.SolanaRemaindersParams{Genesis: account.Genesis, Custody: account.Custody, PlayerID: playerID})
	var remainders []SolanaRemainder
	for _, row := range rows {
		remainders = append(remainders, SolanaRemainder(row))
	}
	return remainders, err
}

// ClaimSolanaStrays makes late payments of the whole chips in the strays that are in custody and due.
func (s *Store) ClaimSolanaStrays(ctx context.Context, account SolanaAccount) (err error) {
	for more := true; more && err == nil; {
		err = s.inTx(ctx, func(q *db.Queries) error {
			due, err := q.LockSolanaStraysDueInCustody(ctx, db.LockSolanaStraysDueInCustodyParams{Genesis: account.Genesis, Custody: account.Custody})
			more = len(due) > 0
			if err != nil || !more {
				return err
			}
			return claimSolanaStray(ctx, q, account, due[0])
		})
	}
	return err
}

func claimSolanaStray(ctx context.Context, q *db.Queries, account SolanaAccount, stray db.LockSolanaStraysDueInCustodyRow) error {
	if stray.Small {
		err := q.DelaySmallSolanaClaims(ctx, db.DelaySmallSolanaClaimsParams{
			TableID: stray.TableID, PlayerID: stray.PlayerID, Every: smallClaimEvery, SavedUp: (smallClaimsAtOnce - 1) * smallClaimEvery,
		})
		if err != nil {
			return err
		}
	}
	err := q.ChangeSolanaStray(ctx, db.ChangeSolanaStrayParams{TableID: stray.TableID, PlayerID: stray.PlayerID, ToCustody: -stray.Units})
	if err != nil {
		return err
	}
	err = q.CreditSolanaBalance(ctx, db.CreditSolanaBalanceParams{Genesis: account.Genesis, Custody: account.Custody, OwnerID: stray.PlayerID, Units: stray.Units})
	if err != nil {
		return err
	}
	return q.InsertSolanaLatePayment(ctx, db.InsertSolanaLatePaymentParams{ID: uuid.NewString(), TableID: stray.TableID, PlayerID: &stray.PlayerID, Units: stray.Units})
}

// SolanaLatePayments lists some late payments that have reached custody and are not acknowledged. They
// name no wallet, since custody keeps claims by player.
func (s *Store) SolanaLatePayments(ctx context.Context) ([]bank.LatePayment, error) {
	rows, err := s.q.SolanaLatePayments(ctx)
	payments := make([]bank.LatePayment, len(rows))
	for i, row := range rows {
		payments[i] = bank.LatePayment{ID: row.ID, TableID: row.TableID, PlayerID: row.PlayerID, Amount: row.Amount}
	}
	return payments, err
}

// AcknowledgeSolanaLatePayment takes a late payment off that list.
func (s *Store) AcknowledgeSolanaLatePayment(ctx context.Context, id string) error {
	return s.q.AcknowledgeSolanaLatePayment(ctx, id)
}
