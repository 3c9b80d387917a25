package store

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/admin"
)

// PlayerIDByName finds the player who has a name now, in whatever case.
func (s *Store) PlayerIDByName(ctx context.Context, name string) (string, error) {
	return s.q.PlayerIDByName(ctx, name)
}

// AllowTokenHost lets a player host tables that hold tokens. It can be repeated.
func (s *Store) AllowTokenHost(ctx context.Context, playerID string) error {
	return s.q.AllowTokenHost(ctx, playerID)
}

// WithdrawTokenHost undoes [Store.AllowTokenHost], and reports whether there was anything to undo.
func (s *Store) WithdrawTokenHost(ctx context.Context, playerID string) (bool, error) {
	rows, err := s.q.WithdrawTokenHost(ctx, playerID)
	return rows > 0, err
}

// IsTokenHost reports whether an operator has allowed the player.
func (s *Store) IsTokenHost(ctx context.Context, playerID string) (bool, error) {
	return s.q.IsTokenHost(ctx, playerID)
}

// TokenHosts lists, by name, the players who are allowed or who still have a token table.
func (s *Store) TokenHosts(ctx context.Context) ([]admin.TokenHost, error) {
	rows, err := s.q.TokenHosts(ctx)
	hosts := make([]admin.TokenHost, len(rows))
	for i, row := range rows {
		hosts[i] = admin.TokenHost{PlayerID: row.ID, Name: row.Name, AllowedAt: row.AllowedAt, Tables: row.Tables}
	}
	return hosts, err
}
