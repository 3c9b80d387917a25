package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// Refusals of a wallet.
var (
	ErrWalletTaken = errors.New("another player has proved that wallet")
	ErrWalletInUse = errors.New("your wallet at that bank cannot change now")
)

// UnitsPerChip is what a chip of the table is worth in its bank's token. It never changes.
func (s *Store) UnitsPerChip(ctx context.Context, tableID string) (int64, error) {
	row, err := s.q.TableByID(ctx, tableID)
	if err != nil {
		return 0, fmt.Errorf("table %s: %w", tableID, err)
	}
	return row.UnitsPerChip, nil
}

// Wallet returns the address that a player has proved at a bank, or wraps [ErrNotFound]. Whoever
// has had a seat at that bank has one.
func (s *Store) Wallet(ctx context.Context, playerID, bankName string) (string, error) {
	address, err := s.q.Wallet(ctx, db.WalletParams{PlayerID: playerID, Bank: bankName})
	if err != nil {
		return "", fmt.Errorf("the %s wallet of player %s: %w", bankName, playerID, err)
	}
	return address, nil
}

// SetWallet stores a proven address, in its bank's canonical spelling. It refuses to replace one
// that the bank may yet pay, or be paid from.
func (s *Store) SetWallet(ctx context.Context, playerID, bankName, address string) error {
	err := s.inTx(ctx, func(q *db.Queries) error {
		switch present, err := q.LockWallet(ctx, db.LockWalletParams{PlayerID: playerID, Bank: bankName}); {
		case errors.Is(err, ErrNotFound):
		case err != nil || present == address:
			return err
		default:
			if reason, err := q.WalletInUse(ctx, db.WalletInUseParams{PlayerID: playerID, Bank: bankName}); err != nil {
				return err
			} else if reason != "" {
				return fmt.Errorf("%w: %s", ErrWalletInUse, reason)
			}
		}
		return q.SetWallet(ctx, db.SetWalletParams{PlayerID: playerID, Bank: bankName, Address: address})
	})
	if violates(err, "wallets_one_player_each") {
		return ErrWalletTaken
	}
	return err
}
