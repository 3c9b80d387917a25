package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// ErrOvertaken means that another worker changed the operation first.
var ErrOvertaken = errors.New("another worker changed the operation first")

// The rows of the EVM bank.
type (
	// EVMVault is a vault on one history of a chain.
	EVMVault = db.EvmVault
	// NewEVMVault is a vault as it is first seen.
	NewEVMVault = db.InsertEVMVaultParams
	// EVMOperation is what has been signed or decided for an operation.
	EVMOperation = db.EvmOperation
	// EVMTransaction is a signed transaction.
	EVMTransaction = db.EvmTransaction
	// EVMAttempt is a transaction, how long ago it was signed, and whether its operation was called off.
	EVMAttempt = db.LastEVMTransactionRow
)

// EVMVaults lists the vaults that have been on a chain, the newest first.
func (s *Store) EVMVaults(ctx context.Context, chainID int64) ([]EVMVault, error) {
	return s.q.EVMVaults(ctx, chainID)
}

// AddEVMVault stores a vault, unless its generation is stored.
func (s *Store) AddEVMVault(ctx context.Context, vault NewEVMVault) error {
	return s.q.InsertEVMVault(ctx, vault)
}

// EVMVaultOf returns the vault that a table's money is in, or [ErrNotFound].
func (s *Store) EVMVaultOf(ctx context.Context, tableID string) (EVMVault, error) {
	return s.q.EVMVaultOf(ctx, tableID)
}

// EVMTablesByVault sorts tables by the ids of their vaults. Those that have none yet go under unbound.
func (s *Store) EVMTablesByVault(ctx context.Context, tableIDs []string, unbound int64) (map[int64][]string, error) {
	rows, err := s.q.EVMVaultsOfTables(ctx, tableIDs)
	if err != nil {
		return nil, err
	}
	vaultOf := map[string]int64{}
	for _, row := range rows {
		vaultOf[row.TableID] = row.VaultID
	}
	tablesIn := map[int64][]string{}
	for _, tableID := range tableIDs {
		vaultID := cmp.Or(vaultOf[tableID], unbound)
		tablesIn[vaultID] = append(tablesIn[vaultID], tableID)
	}
	return tablesIn, nil
}

// BindEVMTable gives a table its vault, unless it has one.
func (s *Store) BindEVMTable(ctx context.Context, tableID string, vaultID int64) error {
	return s.q.BindEVMTable(ctx, db.BindEVMTableParams{TableID: tableID, VaultID: vaultID})
}

// RaiseEVMFinalBlock stores a final block, unless a higher one is stored.
func (s *Store) RaiseEVMFinalBlock(ctx context.Context, vaultID, block int64, hash []byte) error {
	return s.q.RaiseEVMFinalBlock(ctx, db.RaiseEVMFinalBlockParams{ID: vaultID, Block: block, Hash: hash})
}

// RewindEVMVault replaces a final block that the chain has lost, and has the vault's lists followed
// again from the start. It returns the vault with its cursors there.
func (s *Store) RewindEVMVault(ctx context.Context, vault EVMVault, block int64, hash []byte) (EVMVault, error) {
	vault.FollowedDeposits = 0
	vault.FollowedOperations = 0
	return vault, s.inTx(ctx, func(q *db.Queries) error {
		rewound, err := q.RewindEVMVault(ctx, db.RewindEVMVaultParams{ID: vault.ID, LostHash: vault.FinalHash, Block: block, Hash: hash})
		if err != nil || rewound == 0 {
			return err
		}
		return q.ForgetEVMUnknownEntries(ctx, vault.ID)
	})
}

// EVMOperation reads an operation. One that was never stored has revision 0.
func (s *Store) EVMOperation(ctx context.Context, kind bank.Kind, id string) (EVMOperation, error) {
	row, err := s.q.EVMOperation(ctx, db.EVMOperationParams{Kind: string(kind), ID: id})
	if errors.Is(err, ErrNotFound) {
		return EVMOperation{Kind: string(kind), ID: id}, nil
	}
	return row, err
}

// EndEVMOperation stores an outcome, or returns [ErrOvertaken] if the operation is no longer as seen.
func (s *Store) EndEVMOperation(ctx context.Context, seen EVMOperation, outcome bank.State) error {
	seen.Outcome = orNil(string(outcome))
	return reviseEVMOperation(ctx, s.q, seen)
}

// SignEVMOperation takes the sender's next nonce on a history, which is at least next.Nonce, and stores
// what sign makes of it, all or nothing. It returns [ErrOvertaken] if the operation is no longer as seen.
func (s *Store) SignEVMOperation(ctx context.Context, history string, seen EVMOperation, next EVMTransaction, sign func(*EVMTransaction) error) (nonce int64, err error) {
	err = s.inTx(ctx, func(q *db.Queries) error {
		if err := q.LockEVMHistory(ctx, history); err != nil {
			return err
		}
		unused, err := q.NextEVMNonce(ctx, db.NextEVMNonceParams{History: history, Sender: next.Sender})
		if err != nil {
			return err
		}
		next.Nonce, next.Kind, next.OperationID = max(next.Nonce, unused), seen.Kind, seen.ID
		seen.Sender, seen.Nonce = next.Sender, &next.Nonce
		if err := reviseEVMOperation(ctx, q, seen); err != nil {
			return err
		}
		if err := sign(&next); err != nil {
			return err
		}
		return insertEVMTransaction(ctx, q, next)
	})
	return next.Nonce, err
}

// NextEVMNonce is the one after the highest that a sender has signed on a history.
func (s *Store) NextEVMNonce(ctx context.Context, history string, sender []byte) (int64, error) {
	return s.q.NextEVMNonce(ctx, db.NextEVMNonceParams{History: history, Sender: sender})
}

// FillEVMNonce stores a transaction, with an operation of its own, for a nonce that has none or whose
// operation was called off. For any other nonce it returns [ErrOvertaken].
func (s *Store) FillEVMNonce(ctx context.Context, history string, tx EVMTransaction) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		if err := q.LockEVMHistory(ctx, history); err != nil {
			return err
		}
		last, err := q.LastEVMTransaction(ctx, db.LastEVMTransactionParams{History: history, Sender: tx.Sender, Nonce: tx.Nonce})
		switch {
		case errors.Is(err, ErrNotFound):
		case err != nil:
			return err
		case !last.CalledOff:
			return ErrOvertaken
		default:
			tx.Attempt = last.EvmTransaction.Attempt + 1
		}
		if err := reviseEVMOperation(ctx, q, EVMOperation{Kind: tx.Kind, ID: tx.OperationID, Sender: tx.Sender, Nonce: &tx.Nonce}); err != nil {
			return err
		}
		return insertEVMTransaction(ctx, q, tx)
	})
}

func reviseEVMOperation(ctx context.Context, q *db.Queries, op EVMOperation) error {
	op.Revision++
	return orOvertaken(q.ReviseEVMOperation(ctx, db.ReviseEVMOperationParams(op)))
}

// ReplaceEVMTransaction stores another attempt at a nonce, or returns [ErrOvertaken].
func (s *Store) ReplaceEVMTransaction(ctx context.Context, tx EVMTransaction) error {
	return insertEVMTransaction(ctx, s.q, tx)
}

func insertEVMTransaction(ctx context.Context, q *db.Queries, tx EVMTransaction) error {
	return orOvertaken(q.InsertEVMTransaction(ctx, db.InsertEVMTransactionParams{
		VaultID: tx.VaultID, Sender: tx.Sender, Nonce: tx.Nonce, Attempt: tx.Attempt, Kind: tx.Kind, OperationID: tx.OperationID, Hash: tx.Hash, Signed: tx.Signed,
	}))
}

func orOvertaken(rows int64, err error) error {
	if err == nil && rows == 0 {
		return ErrOvertaken
	}
	return err
}

// LastEVMTransaction returns the latest attempt at a nonce.
func (s *Store) LastEVMTransaction(ctx context.Context, history string, sender []byte, nonce int64) (EVMAttempt, error) {
	return s.q.LastEVMTransaction(ctx, db.LastEVMTransactionParams{History: history, Sender: sender, Nonce: nonce})
}

// EVMAttempts lists the hashes of what was signed under an operation's latest nonce.
func (s *Store) EVMAttempts(ctx context.Context, vaultID int64, op EVMOperation) ([][]byte, error) {
	return s.q.EVMAttempts(ctx, db.EVMAttemptsParams{VaultID: vaultID, Sender: op.Sender, Nonce: *op.Nonce})
}
