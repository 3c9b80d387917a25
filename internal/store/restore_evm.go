package store

import (
	"context"
	"math/big"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/restore"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// EVMAdoption is the [Adoption] of an EVM vault.
type EVMAdoption struct {
	Vault    EVMVault
	Operator []byte
	// UnusedNonce is the first that the database had not given out, and FinalNonce the chain's first.
	UnusedNonce, FinalNonce int64
	// Lists is the end of the vault's lists.
	Lists EVMCursor
	// Done are the operations that have happened, and Returned the deposits that no pool will get.
	Done     []EVMOperationKey
	Returned []string
	// TransferReturns are the ids of those among Done that have returned plain transfers.
	TransferReturns []string
	// Sequences has the number of each table's last record.
	Sequences map[string]int64
}

func (a EVMAdoption) adopt(ctx context.Context, q *db.Queries) error {
	unused, err := q.NextEVMNonce(ctx, db.NextEVMNonceParams{History: a.Vault.History, Sender: a.Operator})
	if err != nil {
		return err
	}
	if unused != a.UnusedNonce {
		return ErrOvertaken
	}
	kinds, ids := splitKeys(a.Done)
	if err := q.AdoptEVMOperations(ctx, db.AdoptEVMOperationsParams{Kinds: kinds, Ids: ids}); err != nil {
		return err
	}
	for _, id := range a.Returned {
		if err := a.cancel(ctx, q, bank.Operation{Kind: bank.Deposit, ID: id}); err != nil {
			return err
		}
	}
	if err := q.ConcludeReturnedEVMInvitations(ctx, a.Vault.ID); err != nil {
		return err
	}
	if err := a.adoptTransferReturns(ctx, q); err != nil {
		return err
	}
	if err := q.AdoptEVMLists(ctx, db.AdoptEVMListsParams{VaultID: a.Vault.ID, Deposits: a.Lists.Deposits, Operations: a.Lists.Operations}); err != nil {
		return err
	}
	return q.RaiseEVMKnownNonces(ctx, db.RaiseEVMKnownNoncesParams{VaultID: a.Vault.ID, Sender: a.Operator, Below: a.FinalNonce})
}

func (EVMAdoption) cancel(ctx context.Context, q *db.Queries, op bank.Operation) error {
	return q.CancelEVMOperation(ctx, db.CancelEVMOperationParams{Kind: string(op.Kind), ID: op.ID})
}

// followPlan stores what depends on the plan, once the books have been changed.
func (a EVMAdoption) followPlan(ctx context.Context, r *restorer) error {
	var tableIDs []string
	for _, t := range r.survey.Tables {
		tableIDs = append(tableIDs, t.ID)
	}
	if err := r.q.BindSurveyedEVMTables(ctx, db.BindSurveyedEVMTablesParams{VaultID: a.Vault.ID, Ids: tableIDs}); err != nil {
		return err
	}
	for _, t := range r.survey.Tables {
		if err := a.adoptRecord(ctx, r, t); err != nil {
			return err
		}
	}
	for _, late := range r.plan.Returns {
		tableID, playerID, err := r.place(ctx, late)
		if err != nil {
			return err
		}
		err = r.q.InsertPaidEVMInvitation(ctx, db.InsertPaidEVMInvitationParams{ID: late.ID, TableID: tableID, PlayerID: playerID, Wallet: late.Wallet, Amount: late.Amount})
		if err != nil {
			return err
		}
	}
	return nil
}

// adoptRecord makes the vault's record the last snapshot of a table's results. If the table closes with
// hands that the vault has not recorded, it stores one more snapshot, which brings each balance to its claim.
func (a EVMAdoption) adoptRecord(ctx context.Context, r *restorer, t bank.TableSurvey) error {
	at := slices.IndexFunc(r.plan.Closing, func(c restore.Closing) bool { return c.TableID == t.ID })
	closes := at >= 0
	books, known := r.books.Tables[t.ID]
	if t.Recorded == nil || !closes && (!known || !t.Recorded.Newer) {
		return nil
	}
	closing := restore.Closing{UnitsPerChip: books.UnitsPerChip}
	if closes {
		closing = r.plan.Closing[at]
	}
	recorded, unrecorded := map[string]int64{}, map[string]int64{}
	for _, side := range closing.Sides {
		recorded[side.Wallet] = orZero(side.Recorded)
		if closing.Hold == nil && !r.survey.Stopped && side.Claim != orZero(side.Recorded) {
			unrecorded[side.Wallet] = side.Claim - orZero(side.Recorded)
		}
	}
	sequence, err := r.q.AdoptEVMSequence(ctx, db.AdoptEVMSequenceParams{TableID: t.ID, Recorded: a.Sequences[t.ID], Changed: len(unrecorded) > 0})
	if err != nil {
		return err
	}
	for _, account := range t.Recorded.Accounts {
		result := new(big.Int).Quo(account.Result, big.NewInt(closing.UnitsPerChip)).Int64()
		row := db.AdoptEVMAccountParams{TableID: t.ID, Wallet: account.Wallet, Result: result + unrecorded[account.Wallet]}
		if closes {
			row.PaidIn = new(recorded[account.Wallet] - result)
		}
		if unrecorded[account.Wallet] != 0 {
			row.ChangedIn = sequence
		}
		if err := r.q.AdoptEVMAccount(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

// EVMTableToSurvey is a table of a vault, with the number of its last snapshot and its unresolved holds.
type EVMTableToSurvey = db.EVMTablesToSurveyRow

// EVMTablesToSurvey lists the vault's tables that are named, are not reconciled or have an open hold or claim.
func (s *Store) EVMTablesToSurvey(ctx context.Context, vaultID int64, named []string) ([]EVMTableToSurvey, error) {
	return s.q.EVMTablesToSurvey(ctx, db.EVMTablesToSurveyParams{VaultID: vaultID, Named: named})
}

// TablesOutsideEVMVault picks the tables whose money is at another bank, or in another vault.
func (s *Store) TablesOutsideEVMVault(ctx context.Context, vaultID int64, ids []string) ([]string, error) {
	return s.q.TablesOutsideEVMVault(ctx, db.TablesOutsideEVMVaultParams{VaultID: vaultID, Ids: ids})
}

// EVMClaimants lists the wallets that have a claim in a vault, or may have one on its way.
func (s *Store) EVMClaimants(ctx context.Context, vaultID int64) ([]string, error) {
	return s.q.EVMClaimants(ctx, vaultID)
}

// FirstUnadoptedEVMEntries says where a vault's lists may begin to differ from the database, and whether a
// worker has found that they do.
func (s *Store) FirstUnadoptedEVMEntries(ctx context.Context, vaultID int64) (from EVMCursor, found bool, err error) {
	row, err := s.q.FirstUnadoptedEVMEntries(ctx, vaultID)
	return EVMCursor{Deposits: row.Deposits, Operations: row.Operations}, row.Found, err
}

// FinalEVMOperations picks the operations that are stored as final.
func (s *Store) FinalEVMOperations(ctx context.Context, keys []EVMOperationKey) (map[EVMOperationKey]bool, error) {
	kinds, ids := splitKeys(keys)
	rows, err := s.q.FinalEVMOperations(ctx, db.FinalEVMOperationsParams{Kinds: kinds, Ids: ids})
	final := map[EVMOperationKey]bool{}
	for _, row := range rows {
		final[EVMOperationKey{bank.Kind(row.Kind), row.ID}] = true
	}
	return final, err
}

// FinalEVMOperationsIn lists the final operations that this database has signed for a vault.
func (s *Store) FinalEVMOperationsIn(ctx context.Context, vaultID int64) (keys []EVMOperationKey, _ error) {
	rows, err := s.q.FinalEVMOperationsIn(ctx, vaultID)
	for _, row := range rows {
		keys = append(keys, EVMOperationKey{bank.Kind(row.Kind), row.ID})
	}
	return keys, err
}

// LastEVMSender is the key that last signed for a vault. It is empty if none has.
func (s *Store) LastEVMSender(ctx context.Context, vaultID int64) ([]byte, error) {
	return s.q.LastEVMSender(ctx, vaultID)
}
