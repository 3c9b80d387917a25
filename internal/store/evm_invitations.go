package store

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

type (
	// LiveEVMInvitation is a deposit that may yet reach its pool, or has lately done so.
	LiveEVMInvitation = db.LiveEVMInvitationsRow
	// CalledOffEVMInvitation is a deposit that has ended unpaid, though its player knows how to pay it.
	CalledOffEVMInvitation = db.CalledOffEVMInvitationsRow
)

// AddEVMInvitation stores that a wallet may pay a deposit until a second of the chain's clock. It can be
// repeated, and returns the second that was stored first.
func (s *Store) AddEVMInvitation(ctx context.Context, deposit bank.Operation, wallet string, expiresAt int64) (int64, error) {
	return s.q.InsertEVMInvitation(ctx, db.InsertEVMInvitationParams{
		ID: deposit.ID, TableID: deposit.TableID, PlayerID: deposit.PlayerID, Wallet: wallet, Amount: deposit.Amount, ExpiresAt: expiresAt,
	})
}

// LiveEVMInvitations lists those of a vault.
func (s *Store) LiveEVMInvitations(ctx context.Context, vaultID int64) ([]LiveEVMInvitation, error) {
	return s.q.LiveEVMInvitations(ctx, vaultID)
}

// ConcludeAcceptedEVMInvitations is done with those that are in their pools, and expired before a second
// of the chain's clock.
func (s *Store) ConcludeAcceptedEVMInvitations(ctx context.Context, vaultID, expiredBy int64) error {
	return s.q.ConcludeAcceptedEVMInvitations(ctx, db.ConcludeAcceptedEVMInvitationsParams{VaultID: vaultID, ExpiredBy: expiredBy})
}

// CalledOffEVMInvitations lists some of a vault's: those that were paid, and then those that have gone
// unchecked for longest.
func (s *Store) CalledOffEVMInvitations(ctx context.Context, vaultID int64, limit int) ([]CalledOffEVMInvitation, error) {
	return s.q.CalledOffEVMInvitations(ctx, db.CalledOffEVMInvitationsParams{VaultID: vaultID, MaxRows: int32(limit)})
}

// CheckEVMInvitations stores what the vault said of some invitations: which of them were paid, and which
// need never be asked about again.
func (s *Store) CheckEVMInvitations(ctx context.Context, checked, paid, over []string) error {
	// A nil list would be NULL, in which nothing is known to be missing.
	return s.q.CheckEVMInvitations(ctx, db.CheckEVMInvitationsParams{
		Checked: checked, Paid: append([]string{}, paid...), Over: append([]string{}, over...),
	})
}

// AcknowledgeEVMInvitation keeps a late payment from being listed again.
func (s *Store) AcknowledgeEVMInvitation(ctx context.Context, lateID string) error {
	return s.q.AcknowledgeEVMInvitation(ctx, lateID)
}

// IsUnusedEVMTable reports whether a table is in an EVM vault, and nobody has been invited to pay in there.
func (s *Store) IsUnusedEVMTable(ctx context.Context, tableID string) (bool, error) {
	return s.q.IsUnusedEVMTable(ctx, tableID)
}
