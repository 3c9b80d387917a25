package store

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// AllEVMVaults lists the vaults of every chain, the newest first.
func (s *Store) AllEVMVaults(ctx context.Context) ([]EVMVault, error) { return s.q.AllEVMVaults(ctx) }

// EVMWalletsOfPlayers gives the address of each player who has proved one.
func (s *Store) EVMWalletsOfPlayers(ctx context.Context, playerIDs []string) (map[string]string, error) {
	rows, err := s.q.EVMWalletsOfPlayers(ctx, playerIDs)
	wallets := map[string]string{}
	for _, row := range rows {
		wallets[row.PlayerID] = row.Address
	}
	return wallets, err
}

// UnacceptedEVMInvitations lists a vault's invitations whose payments have not gone into a pool. That is
// a part of all its history, so it is only for a vault that makes no more of them.
func (s *Store) UnacceptedEVMInvitations(ctx context.Context, vaultID int64) ([]db.UnacceptedEVMInvitationsRow, error) {
	return s.q.UnacceptedEVMInvitations(ctx, vaultID)
}
