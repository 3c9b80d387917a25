package store

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// EVMLastResult is a wallet's result in a table's last snapshot, with the number of the snapshot that last changed it.
type EVMLastResult = db.EVMLastResultsRow

// EVMLastResults has one for each wallet that has bought in at the table.
func (s *Store) EVMLastResults(ctx context.Context, tableID string) (map[string]EVMLastResult, error) {
	rows, err := s.q.EVMLastResults(ctx, tableID)
	results := map[string]EVMLastResult{}
	for _, row := range rows {
		results[row.Wallet] = row
	}
	return results, err
}
