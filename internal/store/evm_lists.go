package store

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// The lists of a vault.
const (
	EVMDeposits   = "deposits"
	EVMOperations = "operations"
)

// EVMCursor is how many entries of each of a vault's lists lie behind.
type EVMCursor = db.EVMCursorsRow

// EVMOperationKey names an operation.
type EVMOperationKey struct {
	Kind bank.Kind
	ID   string
}

// EVMEffect is the table and the amount that a vault lists for an operation. Both are empty if unknown.
type EVMEffect struct{ TableID, Units string }

// EVMUnknownEntry is an entry of a vault's lists that this database neither invited nor signed.
type EVMUnknownEntry struct {
	List     string
	Position int64
	ID       []byte
	TableID  string
}

// EVMEntries is a stretch of a vault's lists, compared with this database.
type EVMEntries struct {
	// Paid are the deposits that it invited, and Done the operations that it signed.
	Paid    []string
	Done    []EVMOperationKey
	Unknown []EVMUnknownEntry
}

// FollowEVMLists stores the final entries between two cursors, unless another worker has moved the
// vault's cursor first. It returns where that now is.
func (s *Store) FollowEVMLists(ctx context.Context, vaultID int64, from, to EVMCursor, entries EVMEntries) (now EVMCursor, err error) {
	err = s.inTx(ctx, func(q *db.Queries) error {
		moved, err := q.MoveEVMCursors(ctx, db.MoveEVMCursorsParams{
			ID: vaultID, FromDeposits: from.Deposits, FromOperations: from.Operations, ToDeposits: to.Deposits, ToOperations: to.Operations,
		})
		if err != nil {
			return err
		}
		if moved == 0 {
			now, err = q.EVMCursors(ctx, vaultID)
			return err
		}
		now = to
		return storeEVMEntries(ctx, q, vaultID, entries)
	})
	return now, err
}

func storeEVMEntries(ctx context.Context, q *db.Queries, vaultID int64, entries EVMEntries) error {
	if err := q.NoteEVMInvitationsPaid(ctx, entries.Paid); err != nil {
		return err
	}
	kinds, ids := splitKeys(entries.Done)
	if err := q.FinishEVMOperations(ctx, db.FinishEVMOperationsParams{Kinds: kinds, Ids: ids}); err != nil {
		return err
	}
	for _, entry := range entries.Unknown {
		row := db.InsertEVMUnknownEntryParams{VaultID: vaultID, List: entry.List, Position: entry.Position, EntryID: entry.ID, TableID: entry.TableID}
		if err := q.InsertEVMUnknownEntry(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

func splitKeys(keys []EVMOperationKey) (kinds, ids []string) {
	for _, key := range keys {
		kinds = append(kinds, string(key.Kind))
		ids = append(ids, key.ID)
	}
	return kinds, ids
}

// InvitedEVMDeposits picks the deposits for which an invitation is stored.
func (s *Store) InvitedEVMDeposits(ctx context.Context, ids []string) (map[string]bool, error) {
	found, err := s.q.InvitedEVMDeposits(ctx, ids)
	invited := map[string]bool{}
	for _, id := range found {
		invited[id] = true
	}
	return invited, err
}

// IsEVMInvitationPaid reports whether a deposit's payment has been found in a final block.
func (s *Store) IsEVMInvitationPaid(ctx context.Context, id string) (bool, error) {
	return s.q.IsEVMInvitationPaid(ctx, id)
}

// EVMEffects has an entry for each of the operations that a vault may rightly list: those that are
// signed and not called off, and those that a restore has adopted.
func (s *Store) EVMEffects(ctx context.Context, keys []EVMOperationKey) (map[EVMOperationKey]EVMEffect, error) {
	kinds, ids := splitKeys(keys)
	rows, err := s.q.EVMEffects(ctx, db.EVMEffectsParams{Kinds: kinds, Ids: ids})
	effects := map[EVMOperationKey]EVMEffect{}
	for _, row := range rows {
		effects[EVMOperationKey{bank.Kind(row.Kind), row.ID}] = EVMEffect{row.TableID, row.Units}
	}
	return effects, err
}

// EVMTablesWithUnknownEntries lists the tables of the unknown entries that no restore has adopted.
func (s *Store) EVMTablesWithUnknownEntries(ctx context.Context, vaultID int64) ([]string, error) {
	return s.q.EVMTablesWithUnknownEntries(ctx, vaultID)
}

// IsEVMOperationUnknown reports whether one of those entries has that operation's id.
func (s *Store) IsEVMOperationUnknown(ctx context.Context, vaultID int64, id []byte) (bool, error) {
	return s.q.IsEVMOperationUnknown(ctx, db.IsEVMOperationUnknownParams{VaultID: vaultID, EntryID: id})
}

// PassKnownEVMNonces returns the first of a sender's mined nonces that is not accounted for at a vault,
// or else a number that is at least mined. The next call starts there.
func (s *Store) PassKnownEVMNonces(ctx context.Context, vault EVMVault, sender []byte, mined int64) (int64, error) {
	known, err := s.q.EVMKnownNonces(ctx, db.EVMKnownNoncesParams{VaultID: vault.ID, Sender: sender})
	if err != nil || known >= mined {
		return known, err
	}
	unknown, err := s.q.FirstUnknownEVMNonce(ctx, db.FirstUnknownEVMNonceParams{History: vault.History, Sender: sender, Known: known, Mined: mined})
	if err != nil || unknown == known {
		return unknown, err
	}
	return unknown, s.RaiseEVMKnownNonces(ctx, vault.ID, sender, unknown)
}

// RaiseEVMKnownNonces stores that a sender's nonces below that one are accounted for at a vault.
func (s *Store) RaiseEVMKnownNonces(ctx context.Context, vaultID int64, sender []byte, below int64) error {
	return s.q.RaiseEVMKnownNonces(ctx, db.RaiseEVMKnownNoncesParams{VaultID: vaultID, Sender: sender, Below: below})
}
