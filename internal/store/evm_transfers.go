package store

import (
	"context"
	"math/big"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// The rows for plain transfers to an EVM vault. Their amounts are in decimal.
type (
	// EVMTransferCursor is how far a vault's transfers have been looked for.
	EVMTransferCursor = db.EVMTransferCursorRow
	// EVMTransfer is a transfer, or a piece of a large one.
	EVMTransfer = db.InsertEVMTransferParams
	// EVMSender is a proved wallet, and the player and the table for its claim.
	EVMSender = db.EVMSendersDueRow
	// OpenEVMTransferReturn is a return that has not been acknowledged, with the whole chips in it.
	OpenEVMTransferReturn = db.TakeEVMTransferReturnsRow
	// EVMTransferReturn is a return, and what else needs its vault's surplus or room.
	EVMTransferReturn = db.EVMTransferReturnRow
)

// EVMTransferCursor reads a vault's, which begins at the block in which the bank first saw the vault.
func (s *Store) EVMTransferCursor(ctx context.Context, vaultID int64) (EVMTransferCursor, error) {
	return s.q.EVMTransferCursor(ctx, vaultID)
}

// MoveEVMTransferCursor also stores the transfers that were found on the way. It returns [ErrOvertaken]
// if the cursor is no longer as seen.
func (s *Store) MoveEVMTransferCursor(ctx context.Context, vaultID int64, seen, to EVMTransferCursor, found []EVMTransfer) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		err := orOvertaken(q.MoveEVMTransferCursor(ctx, db.MoveEVMTransferCursorParams{
			VaultID: vaultID, SeenNextBlock: seen.NextBlock, SeenLastBlock: seen.LastBlock,
			NextBlock: to.NextBlock, LastBlock: to.LastBlock, Surplus: to.Surplus, Operations: to.Operations,
		}))
		if err != nil {
			return err
		}
		for _, transfer := range found {
			if err := q.InsertEVMTransfer(ctx, transfer); err != nil {
				return err
			}
		}
		return nil
	})
}

// EVMSendersDue lists some proved wallets whose transfers add up to at least so many units, and that have
// no return which is open or younger than the pause.
func (s *Store) EVMSendersDue(ctx context.Context, vaultID int64, least *big.Int, pause time.Duration, limit int) ([]EVMSender, error) {
	return s.q.EVMSendersDue(ctx, db.EVMSendersDueParams{VaultID: vaultID, LeastUnits: least.String(), Pause: pause, MaxRows: int32(limit)})
}

// BeginEVMTransferReturn makes one return of a sender's oldest transfers, up to so many units.
func (s *Store) BeginEVMTransferReturn(ctx context.Context, vaultID int64, sender EVMSender, most *big.Int) error {
	return s.q.BeginEVMTransferReturn(ctx, db.BeginEVMTransferReturnParams{
		VaultID: vaultID, Wallet: sender.Wallet, PlayerID: sender.PlayerID, TableID: sender.TableID, MostUnits: most.String(),
	})
}

// TakeEVMTransferReturns lists those of a vault's open returns that have gone untried for longest.
func (s *Store) TakeEVMTransferReturns(ctx context.Context, vaultID int64, limit int) ([]OpenEVMTransferReturn, error) {
	return s.q.TakeEVMTransferReturns(ctx, db.TakeEVMTransferReturnsParams{VaultID: vaultID, MaxRows: int32(limit)})
}

// EVMTransferReturn reads one.
func (s *Store) EVMTransferReturn(ctx context.Context, id string) (EVMTransferReturn, error) {
	return s.q.EVMTransferReturn(ctx, db.EVMTransferReturnParams{ID: id, Patience: evmQueuePatience})
}

// AcknowledgeEVMTransferReturn keeps a return from being listed again.
func (s *Store) AcknowledgeEVMTransferReturn(ctx context.Context, lateID string) error {
	return s.q.AcknowledgeEVMTransferReturn(ctx, lateID)
}

// EVMReturnedWallets lists the wallets of the returns that are open or have those ids.
func (s *Store) EVMReturnedWallets(ctx context.Context, vaultID int64, ids []string) ([]string, error) {
	return s.q.EVMReturnedWallets(ctx, db.EVMReturnedWalletsParams{VaultID: vaultID, Ids: ids})
}

// adoptTransferReturns is done with all that has been returned, since the restore makes the claims for it.
func (a EVMAdoption) adoptTransferReturns(ctx context.Context, q *db.Queries) error {
	err := q.DropReturnedEVMTransfers(ctx, db.DropReturnedEVMTransfersParams{VaultID: a.Vault.ID, Ids: a.TransferReturns})
	if err != nil {
		return err
	}
	return q.ConcludeFinalEVMTransferReturns(ctx, a.Vault.ID)
}
