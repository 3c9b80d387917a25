package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// The operations that the Solana bank begins by itself.
const (
	// SolanaOpenVault and SolanaCloseVault have the table's id.
	SolanaOpenVault  bank.Kind = "open_vault"
	SolanaCloseVault bank.Kind = "close_vault"
	// SolanaGather moves all of a vault's strays to custody.
	SolanaGather bank.Kind = "gather"
	// SolanaLatePayment makes a claim of a player's strays in custody, with no transaction. One that is
	// not final is of an earlier release, and moves its tokens there first.
	SolanaLatePayment bank.Kind = "late_payment"
	// SolanaHouseShare pays the house what the hold with its id could not when it was released.
	SolanaHouseShare bank.Kind = "house_share"
)

// SolanaOperation is how an operation stands. One with no row is waiting.
type SolanaOperation struct {
	Kind        bank.Kind
	ID, TableID string
	State       bank.State
	// PlayerID, Wallet and Units are stored for deposits and for what the bank begins by itself.
	PlayerID, Wallet string
	Units            int64
	Effect           SolanaEffect
	SolanaTransaction
}

// SolanaTransaction is the only transaction that can carry out a pending operation.
type SolanaTransaction struct {
	Signature string
	Signed    []byte
	// SignedSlot is that of its blockhash, and so earlier than any that it can land in.
	SignedSlot      int64
	LastValidHeight int64
}

// SolanaEffect is what an operation does to the books, in token units.
type SolanaEffect struct {
	FromPool int64 `json:"from_pool,omitempty"`
	FromLate int64 `json:"from_late,omitempty"`
	// Debit is taken from custody when the operation is signed, so that no other can spend it.
	Debit   SolanaShare   `json:"debit,omitzero"`
	Credits []SolanaShare `json:"credits,omitempty"`
	// Gathered are the players' strays that go from the vault to custody. FromLate is their sum.
	Gathered []SolanaShare `json:"gathered,omitempty"`
	// Remainders are taken with Debit, from its owner's strays, and paid out with it.
	Remainders []SolanaRemainder `json:"remainders,omitempty"`
	// OwedToHouse stays in a hold, for a [SolanaHouseShare].
	OwedToHouse int64 `json:"owed_to_house,omitempty"`
	Deactivates bool  `json:"deactivates,omitempty"`
	// Closes means that the account is closed, once Swept has gone from it to the house.
	Closes bool  `json:"closes,omitempty"`
	Swept  int64 `json:"swept,omitempty"`
}

// VaultChange is what the operation adds to its table's token account.
func (e SolanaEffect) VaultChange() int64 { return -e.FromPool - e.FromLate - e.Swept }

// CustodyChange is what the operation adds to the custody account.
func (e SolanaEffect) CustodyChange() int64 {
	change := -e.Debit.Units - e.RemainderUnits()
	for _, share := range slices.Concat(e.Credits, e.Gathered) {
		change += share.Units
	}
	return change
}

// RemainderUnits is the sum of the remainders.
func (e SolanaEffect) RemainderUnits() (units int64) {
	for _, remainder := range e.Remainders {
		units += remainder.Units
	}
	return units
}

// SolanaShare is a part of the custody account, which a player or a hold owns.
type SolanaShare struct {
	OwnerID string `json:"owner_id"`
	Units   int64  `json:"units"`
}

func solanaOperationOf(row db.SolanaOperation) (SolanaOperation, error) {
	op := SolanaOperation{
		Kind: bank.Kind(row.Kind), ID: row.ID, TableID: row.TableID, State: bank.State(row.State),
		PlayerID: orZero(row.PlayerID), Wallet: row.Wallet, Units: row.Units,
		SolanaTransaction: SolanaTransaction{orZero(row.Signature), row.Signed, row.SignedSlot, row.LastValidHeight},
	}
	err := json.Unmarshal(row.Effect, &op.Effect)
	return op, err
}

func solanaOperation(ctx context.Context, q *db.Queries, op bank.Operation) (SolanaOperation, error) {
	row, err := q.SolanaOperation(ctx, db.SolanaOperationParams{Kind: string(op.Kind), ID: op.ID})
	if errors.Is(err, ErrNotFound) {
		return SolanaOperation{Kind: op.Kind, ID: op.ID, TableID: op.TableID, State: bank.Waiting}, nil
	} else if err != nil {
		return SolanaOperation{}, err
	}
	return solanaOperationOf(row)
}

func unsettledSolanaOperations(ctx context.Context, q *db.Queries, tableID string) ([]SolanaOperation, error) {
	return solanaOperationsOf(q.UnsettledSolanaOperations(ctx, tableID))
}

// pendingSolanaOperations lists those whose transactions change an account's balance.
func pendingSolanaOperations(ctx context.Context, q *db.Queries, account SolanaAccount) ([]SolanaOperation, error) {
	if account.IsCustody() {
		ops, err := solanaOperationsOf(q.PendingSolanaOperations(ctx, db.PendingSolanaOperationsParams{Genesis: account.Genesis, Custody: account.Custody}))
		return slices.DeleteFunc(ops, func(op SolanaOperation) bool { return op.Effect.CustodyChange() == 0 }), err
	}
	ops, err := unsettledSolanaOperations(ctx, q, account.TableID)
	return slices.DeleteFunc(ops, func(op SolanaOperation) bool { return op.Effect.VaultChange() == 0 }), err
}

func solanaOperationsOf(rows []db.SolanaOperation, err error) ([]SolanaOperation, error) {
	ops := make([]SolanaOperation, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		ops[i], err = solanaOperationOf(rows[i])
	}
	return ops, err
}

func insertSolanaOperation(ctx context.Context, q *db.Queries, op SolanaOperation) error {
	return q.InsertSolanaOperation(ctx, db.InsertSolanaOperationParams{
		Kind: string(op.Kind), ID: op.ID, TableID: op.TableID, PlayerID: orNil(op.PlayerID), Wallet: op.Wallet, Units: op.Units,
	})
}

func (v *vaultBooks) save(ctx context.Context, op *SolanaOperation, state bank.State) error {
	if op.State = state; state != bank.Pending {
		op.Signed = nil
	}
	effect, err := json.Marshal(op.Effect)
	if err != nil {
		return err
	}
	return v.q.SaveSolanaOperation(ctx, db.SaveSolanaOperationParams{
		Kind: string(op.Kind), ID: op.ID, TableID: op.TableID, State: string(state), Effect: effect,
		Signature: orNil(op.Signature), Signed: op.Signed, SignedSlot: op.SignedSlot, LastValidHeight: op.LastValidHeight,
	})
}

// SolanaOperation reads an operation by its kind and id.
func (s *Store) SolanaOperation(ctx context.Context, op bank.Operation) (SolanaOperation, error) {
	return solanaOperation(ctx, s.q, op)
}

// changeOperation calls change with the operation as it stands, and returns it as it then stands.
func (s *Store) changeOperation(ctx context.Context, op bank.Operation, change func(*vaultBooks, *SolanaOperation) error) (stored SolanaOperation, err error) {
	err = s.changeVault(ctx, op.TableID, func(v *vaultBooks) error {
		if stored, err = solanaOperation(ctx, v.q, op); err != nil {
			return err
		}
		return change(v, &stored)
	})
	if err != nil {
		return SolanaOperation{}, err
	}
	return stored, nil
}

// EndSolanaOperation cancels or refuses an operation, if it is still waiting.
func (s *Store) EndSolanaOperation(ctx context.Context, op bank.Operation, end bank.State) (SolanaOperation, error) {
	return s.changeOperation(ctx, op, func(v *vaultBooks, stored *SolanaOperation) error {
		if stored.State != bank.Waiting {
			return nil
		}
		return v.save(ctx, stored, end)
	})
}

// BeginSolanaOperation reserves the money of a waiting operation and stores its transaction. One
// that has none is final at once. Only the transaction that comes back may be sent: it is another
// worker's, if that was first.
func (s *Store) BeginSolanaOperation(ctx context.Context, op bank.Operation, effect SolanaEffect, tx SolanaTransaction) (SolanaOperation, error) {
	return s.changeOperation(ctx, op, func(v *vaultBooks, stored *SolanaOperation) error {
		if stored.State != bank.Waiting {
			return nil
		}
		if err := v.requireCompared(ctx, op.Kind); err != nil {
			return err
		}
		stored.Effect, stored.SolanaTransaction = effect, tx
		if err := v.reserve(ctx, *stored); err != nil {
			return err
		}
		if tx.Signed == nil {
			return v.finish(ctx, stored)
		}
		if op.Kind == SolanaOpenVault {
			v.Phase = VaultOpening
		}
		return v.save(ctx, stored, bank.Pending)
	})
}

func (v *vaultBooks) reserve(ctx context.Context, op SolanaOperation) error {
	if (op.Kind == bank.CloseTable || op.Effect.Closes) && v.Chips() != 0 {
		return fmt.Errorf("the pool of table %s still holds %d", v.TableID, v.Chips())
	}
	unsettled, err := unsettledSolanaOperations(ctx, v.q, v.TableID)
	if err != nil {
		return err
	}
	if op.Effect.Closes && -op.Effect.VaultChange() != v.Held() {
		return fmt.Errorf("%w: the vault of table %s changed while its closing was planned", bank.ErrNotReady, v.TableID)
	}
	free := v.Pool - v.Missing
	for _, other := range unsettled {
		free -= other.Effect.FromPool
	}
	if err := v.reserveStrays(ctx, op.Effect, unsettled); err != nil {
		return err
	}
	if op.Effect.FromPool > max(free, 0) {
		return fmt.Errorf("the pool of table %s has %d units to spend, which is less than %d", v.TableID, free, op.Effect.FromPool)
	}
	debit := op.Effect.Debit
	if debit.Units == 0 {
		return nil
	}
	rows, err := v.q.DebitSolanaBalance(ctx, db.DebitSolanaBalanceParams{Genesis: v.Genesis, Custody: v.Custody, OwnerID: debit.OwnerID, Units: debit.Units})
	if err == nil && rows == 0 {
		err = fmt.Errorf("custody holds less than %d units for %s", debit.Units, debit.OwnerID)
	}
	return err
}

// credit goes in a fixed order, so that two tables cannot deadlock on their players.
func (v *vaultBooks) credit(ctx context.Context, shares ...SolanaShare) error {
	for _, share := range slices.SortedFunc(slices.Values(shares), func(a, b SolanaShare) int { return cmp.Compare(a.OwnerID, b.OwnerID) }) {
		if share.Units == 0 {
			continue
		}
		if err := v.q.CreditSolanaBalance(ctx, db.CreditSolanaBalanceParams{Genesis: v.Genesis, Custody: v.Custody, OwnerID: share.OwnerID, Units: share.Units}); err != nil {
			return err
		}
	}
	return nil
}

// finish applies an operation's effect.
func (v *vaultBooks) finish(ctx context.Context, op *SolanaOperation) error {
	effect := op.Effect
	v.Pool, v.Late, v.Inactive = v.Pool-effect.FromPool, v.Late-effect.FromLate, v.Inactive || effect.Deactivates
	if effect.Closes {
		v.Phase = VaultClosed
	} else if op.Kind == SolanaOpenVault && v.Phase == VaultOpening {
		v.Phase = VaultOpen
	}
	if effect.OwedToHouse > 0 {
		if err := insertSolanaOperation(ctx, v.q, SolanaOperation{Kind: SolanaHouseShare, ID: op.ID, TableID: v.TableID, Units: effect.OwedToHouse}); err != nil {
			return err
		}
	}
	for _, stray := range effect.Gathered {
		moved := db.ChangeSolanaStrayParams{TableID: v.TableID, PlayerID: stray.OwnerID, ToVault: -stray.Units, ToCustody: stray.Units}
		if err := v.q.ChangeSolanaStray(ctx, moved); err != nil {
			return err
		}
	}
	if err := v.credit(ctx, effect.Credits...); err != nil {
		return err
	}
	return v.save(ctx, op, bank.Final)
}

// SettleSolanaTransaction makes final the operation whose transaction has succeeded, and reports
// whether the signature is an operation's.
func (s *Store) SettleSolanaTransaction(ctx context.Context, signature string, slot int64) (ours bool, err error) {
	row, err := s.q.SolanaOperationSigned(ctx, signature)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	key := bank.Operation{Kind: bank.Kind(row.Kind), ID: row.ID, TableID: row.TableID}
	_, err = s.changeOperation(ctx, key, func(v *vaultBooks, op *SolanaOperation) error {
		ours = op.Signature == signature
		if !ours {
			return nil
		}
		toVault := SolanaTransfer{Signature: signature, Slot: slot, Units: op.Effect.VaultChange()}
		if _, err := enterSolanaHistory(ctx, v.q, v.Account(), toVault); err != nil {
			return err
		}
		toCustody := SolanaTransfer{Signature: signature, Slot: slot, Units: op.Effect.CustodyChange()}
		if toCustody.Units != 0 {
			if _, err := enterSolanaHistory(ctx, v.q, v.CustodyAccount(), toCustody); err != nil {
				return err
			}
		}
		if op.State != bank.Pending {
			return nil
		}
		if err := v.enter(ctx, toVault, SolanaPayment{Units: toVault.Units}, string(op.Kind)); err != nil {
			return err
		}
		return v.finish(ctx, op)
	})
	return ours, err
}

// IsSolanaRetired reports whether a transaction of the bank's was given up as failed or expired.
func (s *Store) IsSolanaRetired(ctx context.Context, signature string) (bool, error) {
	return s.q.IsSolanaRetired(ctx, signature)
}

// RetireSolanaTransaction takes an operation back to waiting, once that transaction is sure never to
// succeed. A [bank.CloseTable] ends instead and leaves its account to a [SolanaCloseVault], since
// anyone can make closing fail by sending a token.
func (s *Store) RetireSolanaTransaction(ctx context.Context, op bank.Operation, signature string) (SolanaOperation, error) {
	return s.changeOperation(ctx, op, func(v *vaultBooks, stored *SolanaOperation) error {
		if stored.State != bank.Pending || stored.Signature != signature {
			return nil
		}
		retired := db.InsertSolanaRetiredParams{Signature: signature, Kind: string(op.Kind), OperationID: op.ID}
		if err := v.q.InsertSolanaRetired(ctx, retired); err != nil {
			return err
		}
		if err := v.addRemainders(ctx, stored.Effect, +1); err != nil {
			return err
		}
		if err := v.credit(ctx, stored.Effect.Debit); err != nil {
			return err
		}
		stored.Effect, stored.SolanaTransaction = SolanaEffect{}, SolanaTransaction{}
		if op.Kind == bank.CloseTable {
			stored.Effect.Deactivates = true
			return v.finish(ctx, stored)
		}
		return v.save(ctx, stored, bank.Waiting)
	})
}
