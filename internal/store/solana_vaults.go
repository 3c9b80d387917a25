package store

import (
	"context"
	"errors"
	"time"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// The phases of a [SolanaVault], in order.
const (
	VaultUnused  = "unused"
	VaultOpening = "opening"
	VaultOpen    = "open"
	VaultClosed  = "closed"
)

// SolanaVault is the books of a table's token account, in token units.
type SolanaVault db.SolanaVault

// Held is what the account holds, by the books.
func (v SolanaVault) Held() int64 { return v.Pool + v.Late + v.Uninvited - v.Missing }

// Chips is the pool, which bears the loss of whatever is missing.
func (v SolanaVault) Chips() int64 { return max(v.Pool-v.Missing, 0) / v.UnitsPerChip }

// OnChain reports whether the account may exist.
func (v SolanaVault) OnChain() bool { return v.Phase == VaultOpening || v.Phase == VaultOpen }

// Account is the vault's token account.
func (v SolanaVault) Account() SolanaAccount { return SolanaAccount{v.Genesis, v.Custody, v.TableID} }

// CustodyAccount is the token account that has the table's claims and holds.
func (v SolanaVault) CustodyAccount() SolanaAccount {
	return SolanaAccount{Genesis: v.Genesis, Custody: v.Custody}
}

// SolanaVault reads a table's vault. The first call ties it to that chain and custody account.
func (s *Store) SolanaVault(ctx context.Context, tableID, genesis, custody string) (SolanaVault, error) {
	row, err := s.q.SolanaVault(ctx, tableID)
	if !errors.Is(err, ErrNotFound) {
		return SolanaVault(row), err
	}
	unitsPerChip, err := s.UnitsPerChip(ctx, tableID)
	if err != nil {
		return SolanaVault{}, err
	}
	if err := s.q.InsertSolanaVault(ctx, db.InsertSolanaVaultParams{TableID: tableID, Genesis: genesis, Custody: custody, UnitsPerChip: unitsPerChip}); err != nil {
		return SolanaVault{}, err
	}
	row, err = s.q.SolanaVault(ctx, tableID)
	return SolanaVault(row), err
}

// SolanaVaultsInUse lists the vaults that may exist on a chain, and any others of those tables.
func (s *Store) SolanaVaultsInUse(ctx context.Context, tableIDs []string) ([]SolanaVault, error) {
	rows, err := s.q.SolanaVaultsInUse(ctx, tableIDs)
	vaults := make([]SolanaVault, len(rows))
	for i, row := range rows {
		vaults[i] = SolanaVault(row)
	}
	return vaults, err
}

// ResetSolanaVault stores for good that a vault's chain is gone.
func (s *Store) ResetSolanaVault(ctx context.Context, tableID string) error {
	return s.q.ResetSolanaVault(ctx, tableID)
}

// SweepSolanaVaults visits, once each and for about so long, the vaults that can be paid or have work
// left. The longest neglected comes first, so a sweep that is cut short starves none.
func (s *Store) SweepSolanaVaults(ctx context.Context, genesis, custody string, limit time.Duration, visit func(SolanaVault)) error {
	began, err := s.q.SolanaClock(ctx)
	for end := time.Now().Add(limit); err == nil && time.Now().Before(end); {
		var row db.SolanaVault
		if row, err = s.q.NextSolanaVaultToSweep(ctx, db.NextSolanaVaultToSweepParams{Genesis: genesis, Custody: custody, Before: began}); err == nil {
			visit(SolanaVault(row))
		}
	}
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// SolanaSnapshot is a vault and its operations at one instant.
type SolanaSnapshot struct {
	SolanaVault
	// HeldThen is what the account held at the slot asked about, by the books.
	HeldThen int64
	// Included says which of the operations asked about are final.
	Included  []bool
	Unsettled []SolanaOperation
}

// SolanaSnapshot reads a vault's books.
func (s *Store) SolanaSnapshot(ctx context.Context, tableID string, slot int64, ops []bank.Operation) (snapshot SolanaSnapshot, err error) {
	err = s.inSnapshot(ctx, func(q *db.Queries) error {
		row, err := q.SolanaVault(ctx, tableID)
		if err != nil {
			return err
		}
		since, err := q.SolanaUnitsAfter(ctx, db.SolanaUnitsAfterParams{Account: tableID, Slot: slot})
		if err != nil {
			return err
		}
		snapshot = SolanaSnapshot{SolanaVault: SolanaVault(row), HeldThen: SolanaVault(row).Held() - since}
		for _, op := range ops {
			stored, err := solanaOperation(ctx, q, op)
			if err != nil {
				return err
			}
			snapshot.Included = append(snapshot.Included, stored.State == bank.Final)
		}
		snapshot.Unsettled, err = unsettledSolanaOperations(ctx, q, tableID)
		return err
	})
	return snapshot, err
}

// SolanaCustody is the books of a custody account at one instant, in token units.
type SolanaCustody struct {
	// Claims, Holds and Strays include what pending payments are taking out, which is Leaving.
	Claims, Holds, Strays int64
	Leaving               int64
	// HeldThen is what the account owed at the slot asked about.
	HeldThen int64
	// Shares has what is owed to each of the players and holds asked about.
	Shares map[string]int64
}

// SolanaCustody reads a custody account's books.
func (s *Store) SolanaCustody(ctx context.Context, account SolanaAccount, slot int64, ownerIDs []string) (books SolanaCustody, err error) {
	err = s.inSnapshot(ctx, func(q *db.Queries) error {
		sums, err := q.SolanaCustodyShares(ctx, db.SolanaCustodySharesParams{Genesis: account.Genesis, Custody: account.Custody})
		if err != nil {
			return err
		}
		books = SolanaCustody{Claims: sums.Claims, Holds: sums.Holds, Strays: sums.Strays, Shares: map[string]int64{}}
		shares, err := q.SolanaBalancesOf(ctx, db.SolanaBalancesOfParams{Genesis: account.Genesis, Custody: account.Custody, OwnerIds: ownerIDs})
		if err != nil {
			return err
		}
		for _, share := range shares {
			books.Shares[share.OwnerID] = share.Units
		}
		pending, err := pendingSolanaOperations(ctx, q, account)
		if err != nil {
			return err
		}
		for _, op := range pending {
			books.addPending(op)
		}
		since, err := q.SolanaUnitsAfter(ctx, db.SolanaUnitsAfterParams{Account: account.Key(), Slot: slot})
		books.HeldThen = books.Claims + books.Holds + books.Strays - since
		return err
	})
	return books, err
}

// addPending puts back what an operation took off the books when it was signed.
func (c *SolanaCustody) addPending(op SolanaOperation) {
	debit := op.Effect.Debit
	if op.Kind == bank.PayClaim {
		c.Claims += debit.Units
	} else {
		c.Holds += debit.Units
	}
	c.Shares[debit.OwnerID] += debit.Units
	c.Strays += op.Effect.RemainderUnits()
	c.Leaving += max(-op.Effect.CustodyChange(), 0)
}

// vaultBooks is a vault whose row is locked.
type vaultBooks struct {
	SolanaVault
	q *db.Queries
}

// changeVault is the one writer of a vault's books and of its operations' states.
func (s *Store) changeVault(ctx context.Context, tableID string, change func(*vaultBooks) error) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		row, err := q.LockSolanaVault(ctx, tableID)
		if err != nil {
			return err
		}
		v := &vaultBooks{SolanaVault(row), q}
		if err := change(v); err != nil || v.SolanaVault == SolanaVault(row) {
			return err
		}
		return q.SaveSolanaVault(ctx, db.SaveSolanaVaultParams{
			TableID: tableID, Phase: v.Phase, Inactive: v.Inactive, Pool: v.Pool, Late: v.Late, Uninvited: v.Uninvited, Missing: v.Missing,
		})
	})
}
